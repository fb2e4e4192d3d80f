package org.curbcut.probes.record.form;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * A press that may pay, commit or delete. The page around it is read only if there are stakes.
 *
 * @param text of the dialog or main content, before the press
 * @param controls the captions of the links and buttons there
 * @param newButtons the captions that the press brought up
 * @param rowGone whether the row that held the control went
 */
public record Commitment(
    Element control,
    String caption,
    @Nullable Stakes stakes,
    String text,
    List<String> controls,
    boolean inDialog,
    List<String> newButtons,
    boolean rowGone,
    FormEffect effect) {

  /** What the words of the control and of its form say is at stake. */
  public enum Stakes {
    PAYMENT,
    DELETION
  }
}
