package org.curbcut.core.criteria;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one criterion is audited: the contents of its folder.
 *
 * @param firstOperation the probe that the runtime runs before a model's first turn
 * @param probes the probes whose items settle the criterion, the first operation among them
 * @param tools the tools that the skill expects a model to need; it may call others
 * @param measured what the probes settle, in a phrase
 * @param judged what is left to judgement, in a phrase
 * @param skill the model's instructions, in Markdown
 * @param applies the pages that the criterion applies to, in a phrase; null if not stated
 */
public record Definition(
    String firstOperation,
    List<String> probes,
    List<String> tools,
    String measured,
    String judged,
    String skill,
    @Nullable String applies) {

  /** A definition that does not say where it applies. */
  public Definition(
      String firstOperation,
      List<String> probes,
      List<String> tools,
      String measured,
      String judged,
      String skill) {
    this(firstOperation, probes, tools, measured, judged, skill, null);
  }

  public boolean declares(String tool) {
    return probes.contains(tool) || tools.contains(tool);
  }
}
