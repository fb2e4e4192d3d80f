package org.curbcut.core.run;

import java.util.List;
import java.util.Map;
import org.curbcut.core.criteria.Definition;
import org.jspecify.annotations.Nullable;

/**
 * How a condition's loop differs from the usual one.
 *
 * @param name tells it apart in a sweep; null if the run has only one
 * @param maxSteps null for the run's limit
 * @param grounding whether verdicts are checked against the evidence
 * @param withheld the tools that are neither offered nor served
 * @param definitions by criterion, those that replace the run's
 */
public record Variant(
    @Nullable String name,
    @Nullable Integer maxSteps,
    boolean grounding,
    List<String> withheld,
    Map<String, Definition> definitions) {
  public static final Variant USUAL = new Variant(null, null, true, List.of(), Map.of());
}
