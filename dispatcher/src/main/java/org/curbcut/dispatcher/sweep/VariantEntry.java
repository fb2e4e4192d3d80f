package org.curbcut.dispatcher.sweep;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.curbcut.core.InputException;
import org.curbcut.core.criteria.Definitions;
import org.curbcut.core.run.Variant;
import org.jspecify.annotations.Nullable;

/**
 * Changes to the loop of {@code worker} and {@code tiered}, as a user describes them. What is null
 * is left to the command's options.
 *
 * @param tools the only tools on offer, apart from probes
 */
public record VariantEntry(
    @Nullable String name,
    @Nullable Integer maxSteps,
    @Nullable Boolean grounding,
    @Nullable List<String> tools,
    @Nullable List<String> withoutTools,
    @Nullable String criteriaDir) {
  /**
   * A tool that a variant can name.
   *
   * @param interactive whether it acts on the page, and does not only look
   */
  public record KnownTool(String name, boolean probe, boolean interactive) {}

  /** Stands for every tool and probe that acts on the page. */
  private static final String INTERACTIVE = "interactive";

  /**
   * The variant, with {@code common} filling in what this leaves open.
   *
   * @param folder where a relative {@code criteria_dir} starts
   * @param known asked only if tools are named
   * @throws InputException if it names a tool or folder that does not exist
   */
  public Variant variant(VariantEntry common, Path folder, Supplier<List<KnownTool>> known) {
    Set<String> withheld = new TreeSet<>();
    List<String> only = tools == null ? common.tools : tools;
    if (only != null) {
      known.get().stream()
          .filter(tool -> !tool.probe())
          .map(KnownTool::name)
          .forEach(withheld::add);
      withheld.removeAll(expand(only, known.get()));
    }
    List<String> without = withoutTools == null ? common.withoutTools : withoutTools;
    if (without != null) {
      withheld.addAll(expand(without, known.get()));
    }
    return new Variant(
        name,
        maxSteps == null ? null : Ranges.within("max_steps", maxSteps, 2, 1000),
        requireNonNullElse(grounding, requireNonNullElse(common.grounding, true)),
        List.copyOf(withheld),
        criteriaDir == null ? Map.of() : Definitions.in(folder.resolve(criteriaDir)));
  }

  private static Set<String> expand(List<String> names, List<KnownTool> known) {
    Set<String> all = new TreeSet<>();
    for (String name : names) {
      List<String> meant =
          known.stream()
              .filter(
                  tool -> name.equals(INTERACTIVE) ? tool.interactive() : tool.name().equals(name))
              .map(KnownTool::name)
              .toList();
      if (meant.isEmpty()) {
        throw new InputException(
            "Unknown tool '%s'. There are: %s, %s."
                .formatted(
                    name,
                    INTERACTIVE,
                    known.stream().map(KnownTool::name).collect(Collectors.joining(", "))));
      }
      all.addAll(meant);
    }
    return all;
  }
}
