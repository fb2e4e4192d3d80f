package org.curbcut.probes.record.form;

/**
 * One thing that was done to a control.
 *
 * @param name the button's caption, or the field's name
 * @param caption the words on the control itself
 * @param forward whether the name is that of a step forward
 * @param field whether the control is a field
 * @param discloses whether its markup says that it shows or hides something
 */
public record FormAction(
    Kind kind,
    String name,
    String caption,
    boolean forward,
    boolean field,
    boolean discloses,
    FormEffect effect) {

  /** What was done. A form with no button is submitted. */
  public enum Kind {
    PRESS,
    CHANGE,
    SUBMIT
  }
}
