package org.curbcut.cli.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.TextFiles;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** A sweep file. It cannot hold a command: a file that is passed around must not run programs. */
public record Sweep(
    List<String> methods,
    List<ModelEntry> models,
    List<VariantEntry> variants,
    @Nullable Integer repeats,
    @Nullable BigDecimal budget,
    @Nullable String prices) {
  public static final Sweep EMPTY = new Sweep(List.of(), List.of(), List.of(), null, null, null);

  public Sweep {
    methods = requireNonNullElse(methods, List.of());
    models = requireNonNullElse(models, List.of());
    variants = requireNonNullElse(variants, List.of());
  }

  /**
   * Reads a YAML file.
   *
   * @throws InputException naming the line or the key that is wrong
   */
  public static Sweep read(Path file) {
    return Strict.read(Json.compact(tree(file)).getBytes(UTF_8), Sweep.class, file.toString());
  }

  private static JsonNode tree(Path file) {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    JsonNode tree;
    try {
      tree =
          Json.MAPPER.valueToTree(
              new Yaml(new SafeConstructor(options)).load(TextFiles.read("the sweep file", file)));
    } catch (MarkedYAMLException e) {
      throw new InputException(
          "%s, line %d: Not valid YAML: %s."
              .formatted(file, e.getProblemMark().getLine() + 1, e.getProblem()),
          e);
    } catch (YAMLException | IllegalArgumentException e) {
      throw new InputException(file + ": Not valid YAML: " + Causes.root(e), e);
    }
    if (!tree.isObject()) {
      throw new InputException(file + ", line 1: Expected keys such as methods and models.");
    }
    return tree;
  }
}
