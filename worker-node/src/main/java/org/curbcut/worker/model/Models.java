package org.curbcut.worker.model;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.worker.inspect.ToolSpec;

/** The providers that a node can call, with the keys from its own environment. */
public final class Models {
  private static final String COMPATIBLE = "compatible";
  private static final Map<String, String> KEY_VARIABLES =
      Map.of(
          "openai",
          "OPENAI_API_KEY",
          "anthropic",
          "ANTHROPIC_API_KEY",
          "gemini",
          "GEMINI_API_KEY",
          COMPATIBLE,
          "CURBCUT_API_KEY");

  private record Client(ModelSpec model, Duration timeout) {}

  private final Settings settings;
  private final Map<Client, CompatibleModel> clients = new ConcurrentHashMap<>();

  public Models(Settings settings) {
    this.settings = settings;
  }

  /**
   * Checks that a model is well named, without calling it.
   *
   * @throws InputException if its provider, key or address is missing or wrong
   */
  public void check(ModelSpec model) {
    String variable = KEY_VARIABLES.get(model.provider());
    if (variable == null) {
      throw new InputException(
          "Unknown provider '"
              + model.provider()
              + "' in --model. Write compatible:NAME, with --base-url URL.");
    }
    if (!model.provider().equals(COMPATIBLE)) {
      String missing =
          settings.get(variable).isEmpty() ? variable + " is not set, and this" : "This";
      throw new InputException(
          ("%s release cannot call the provider %s. Use --model compatible:%s with --base-url set"
                  + " to a Chat Completions endpoint and its key in CURBCUT_API_KEY.")
              .formatted(missing, model.provider(), model.name()));
    }
    Endpoint.of(model, settings);
  }

  /**
   * Checks that the model's server answers and accepts our key. It costs no tokens.
   *
   * @throws InputException if it does not
   */
  public void checkReachable(ModelSpec model) {
    Endpoint.of(model, settings).checkReachable();
  }

  public Conversation open(ModelSpec model, Duration timeout, String system, List<ToolSpec> tools) {
    return clients
        .computeIfAbsent(
            new Client(model, timeout),
            key -> new CompatibleModel(model, Endpoint.of(model, settings), timeout))
        .open(system, tools);
  }
}
