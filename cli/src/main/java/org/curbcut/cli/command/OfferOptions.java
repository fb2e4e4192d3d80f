package org.curbcut.cli.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.curbcut.core.Settings;
import org.curbcut.dispatcher.sweep.ModelOffer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The operator's choice of the models that a dispatcher offers, and a worker calls. */
final class OfferOptions {
  @Option(
      names = "--models",
      paramLabel = "FILE",
      description =
          "The models to offer, with their prices, in a sweep file's form. Default:"
              + " $$CURBCUT_MODELS.")
  private @Nullable Path file;

  @Option(
      names = "--model",
      paramLabel = "PROVIDER:NAME",
      description = "Offer this model. Repeatable.")
  private List<String> named = new ArrayList<>();

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "The server of the compatible models.")
  private @Nullable String baseUrl;

  @Option(
      names = "--prices",
      paramLabel = "FILE",
      description = "Prices by model name, in LiteLLM's JSON fields.")
  private @Nullable Path prices;

  /** Null if the operator has said nothing of models. */
  @Nullable ModelOffer offer(Settings settings) {
    Path listed = file == null ? settings.get("CURBCUT_MODELS").map(Path::of).orElse(null) : file;
    return listed == null && named.isEmpty()
        ? null
        : ModelOptions.offer(listed, named, baseUrl, prices, settings);
  }
}
