package org.curbcut.dispatcher.sweep;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.curbcut.core.InputException;
import org.jspecify.annotations.Nullable;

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
    return YamlFile.read("the sweep file", file, Sweep.class, "methods and models");
  }
}
