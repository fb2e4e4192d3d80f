package org.curbcut.cli.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.cost.PriceTable;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.criteria.Definitions;
import org.curbcut.core.prompt.Prompts;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Limits;
import org.curbcut.core.run.Method;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.worker.model.Models;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how rows are answered. They become the run's brief. */
final class ConditionOptions {
  static final int DAY_SECONDS = 86_400;

  @Option(
      names = "--method",
      paramLabel = "M",
      split = ",",
      description =
          "axe, probes, worker or tiered; repeatable. Default: tiered with a model, probes"
              + " without.")
  private List<Method> methods = new ArrayList<>();

  @Option(
      names = "--model",
      paramLabel = "PROVIDER:NAME",
      description =
          "A model, as compatible:NAME; repeatable. Its key is read from CURBCUT_API_KEY.")
  private List<String> models = new ArrayList<>();

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "The Chat Completions server, such as http://localhost:8080/v1.")
  private @Nullable String baseUrl;

  @Option(
      names = "--prices",
      paramLabel = "FILE",
      description = "Prices by model name, in LiteLLM's JSON fields.")
  private @Nullable Path prices;

  @Option(names = "--no-images", description = "Send no screenshots, for a text-only model.")
  private boolean noImages;

  @Option(
      names = "--max-output-tokens",
      paramLabel = "N",
      description = "Limit each reply of the model. Default: the server's limit.")
  private @Nullable Integer maxOutputTokens;

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description = "Steps for each row (default: ${DEFAULT-VALUE}).")
  private int maxSteps = Limits.DEFAULT.maxSteps();

  @Option(
      names = "--page-timeout",
      paramLabel = "SECONDS",
      description = "For a page to load or to respond (default: ${DEFAULT-VALUE}).")
  private int pageSeconds = Limits.DEFAULT.pageSeconds();

  @Option(
      names = "--model-timeout",
      paramLabel = "SECONDS",
      description = "For one model call (default: ${DEFAULT-VALUE}).")
  private int modelSeconds = Limits.DEFAULT.modelSeconds();

  @Option(
      names = "--criteria-dir",
      paramLabel = "DIR",
      description = "Your own criterion folders, used in place of the built-in ones.")
  private @Nullable Path criteriaDir;

  /** The brief for these options, holding the definitions of the criteria that are asked. */
  Brief brief(Set<String> asked, Settings settings, Consumer<String> notices) {
    Limits limits =
        new Limits(
            Ranges.within("--max-steps", maxSteps, 2, 1000),
            Ranges.within("--page-timeout", pageSeconds, 1, DAY_SECONDS),
            Ranges.within("--model-timeout", modelSeconds, 1, DAY_SECONDS));
    Map<String, Definition> definitions = Definitions.load(criteriaDir);
    definitions.keySet().retainAll(asked);
    return new Brief(conditions(settings, notices), limits, Prompts.instructions(), definitions);
  }

  boolean hasOwnCriteria() {
    return criteriaDir != null;
  }

  private List<Condition> conditions(Settings settings, Consumer<String> notices) {
    PriceTable table = prices == null ? null : PriceTable.read(prices);
    List<ModelSpec> specs = models.stream().distinct().map(model -> model(model, table)).toList();
    specs.forEach(new Models(settings)::check);
    List<Method> chosen =
        methods.isEmpty()
            ? List.of(specs.isEmpty() ? Method.PROBES : Method.TIERED)
            : methods.stream().distinct().toList();
    List<Condition> conditions = new ArrayList<>();
    for (Method method : chosen) {
      if (!method.usesModel()) {
        conditions.add(Condition.of(method, null));
      } else if (specs.isEmpty()) {
        throw new InputException(
            "--method " + method + " needs a model. Add --model compatible:NAME --base-url URL.");
      } else {
        specs.forEach(spec -> conditions.add(Condition.of(method, spec)));
      }
    }
    for (ModelSpec spec : specs) {
      if (chosen.stream().noneMatch(Method::usesModel)) {
        notices.accept(spec.id() + " will not be called: no chosen method uses a model.");
      } else if (spec.price() == null) {
        notices.accept(
            "There is no price for "
                + spec.name()
                + ", so its cost will be unknown. Give one with --prices.");
      }
    }
    return conditions;
  }

  private ModelSpec model(String written, @Nullable PriceTable table) {
    int colon = written.indexOf(':');
    if (colon < 1 || written.substring(colon + 1).isBlank()) {
      throw new InputException(
          "--model must be PROVIDER:NAME, such as compatible:llama3, not '" + written + "'.");
    }
    String provider = written.substring(0, colon);
    String name = written.substring(colon + 1);
    return new ModelSpec(
        provider,
        name,
        baseUrl,
        !noImages,
        maxOutputTokens == null
            ? null
            : Ranges.within("--max-output-tokens", maxOutputTokens, 1, 10_000_000),
        table == null ? null : table.find(provider, name).orElse(null));
  }
}
