package org.curbcut.probes.record.form;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * One way through the forms and buttons of a document.
 *
 * @param actions those that brought up text or progress, in order
 * @param commitments presses of buttons that send no step
 * @param text what the document said at the end, if it had a button
 * @param usedUp whether a step took bad values, so that good ones never went through it
 * @param stepLimit how many steps were tried, if there were more
 * @param buttonLimit how many kinds of button were pressed, if there were more
 */
public record FormVisit(
    String language,
    List<FormStep> steps,
    List<FormAction> actions,
    List<Commitment> commitments,
    List<Switch> switches,
    List<Unreached> unreached,
    String text,
    @Nullable Element firstButton,
    boolean usedUp,
    @Nullable Integer stepLimit,
    @Nullable Integer buttonLimit) {

  /**
   * A press of a check box, switch or radio button that is not a native one.
   *
   * @param left as {@link FormEffect#left}
   */
  public record Switch(Element control, String caption, String left) {}

  /** A text field that no action brought on show. It is secret if it takes a password or code. */
  public record Unreached(Element element, boolean secret) {}
}
