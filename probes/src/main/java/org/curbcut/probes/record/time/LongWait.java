package org.curbcut.probes.record.time;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * Twenty hours in a document, with each warning answered as a slow user would.
 *
 * @param text what the document said at the start, if something was then lost
 * @param warnedAt when a warning came that there was no time to answer
 * @param extensions how often the offer of more time was accepted
 * @param extender the control that accepted it
 * @param adjuster the name of a control whose words are about changing a limit
 * @param countdowns elements whose number went down step by step
 * @param slowUpdates elements whose text kept changing, too rarely for the first half minute
 */
public record LongWait(
    Element body,
    String language,
    String text,
    boolean hasControls,
    @Nullable Loss loss,
    @Nullable Long warnedAt,
    int extensions,
    @Nullable Element extender,
    @Nullable String adjuster,
    List<MessageBox> dialogs,
    List<Element> countdowns,
    List<Element> slowUpdates,
    List<Vanishing> vanishings) {

  /**
   * Something that a user may have lost.
   *
   * @param detail the address, the notice, or the number of controls
   * @param sure whether it was plain enough to end the wait
   */
  public record Loss(long at, Element element, Kind kind, String detail, boolean sure) {
    /** What happened. */
    public enum Kind {
      RELOAD,
      DEPARTURE,
      NOTICE,
      ERASURE,
      DISABLING
    }
  }

  /** An alert or confirmation, and whether its words warn of a limit or say that one has passed. */
  public record MessageBox(
      long at, String text, boolean whileLoading, boolean warns, boolean expired) {}

  /** A moment at which some passage went. It has no element if that came back or was a loader. */
  public record Vanishing(long at, @Nullable Element element, String text) {}
}
