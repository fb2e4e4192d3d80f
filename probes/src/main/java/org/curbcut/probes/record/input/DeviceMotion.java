package org.curbcut.probes.record.input;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What tilting and shaking the device does.
 *
 * @param root null if no script listens to the sensors as the page loads, or names them
 * @param listening whether the page listens to them as it loads
 * @param response null if no movement changed anything
 */
public record DeviceMotion(@Nullable Element root, boolean listening, @Nullable Response response) {
  /** A movement that had an effect, and the owner of the frame in which it had it. */
  public record Answer(String movement, String frame, List<InputChange> changes) {}

  /**
   * How the page answers motion, and what else it offers.
   *
   * @param answer of several, the one that is worst served by a click
   * @param optIn whether the page answered only after a control was pressed
   * @param namesInstrument whether the page speaks of an instrument such as a compass
   * @param switches null if none was looked for
   */
  public record Response(
      Answer answer,
      boolean optIn,
      boolean namesInstrument,
      @Nullable EquivalentClick click,
      @Nullable SwitchTrials switches) {}
}
