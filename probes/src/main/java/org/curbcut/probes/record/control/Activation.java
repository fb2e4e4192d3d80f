package org.curbcut.probes.record.control;

/**
 * What followed the activation of a control. To flip is to change, and change back the next time.
 *
 * @param before its state attributes, such as {@code aria-expanded=false}
 * @param acted whether the document changed or tried to navigate
 * @param pageFlips whether other content was shown or hidden
 * @param panelChanged whether what {@code aria-controls} names was shown or hidden
 * @param pageChanged whether the first activation showed or hid anything
 * @param discloses whether content other than a dialog came and went
 * @param chosen whether a class such as {@code active} flipped, or came over from a sibling
 * @param relayed whether it worked a native control
 */
public record Activation(
    String before,
    String after,
    boolean acted,
    boolean renamed,
    boolean lookFlips,
    boolean pageFlips,
    boolean panelChanged,
    boolean pageChanged,
    boolean discloses,
    boolean chosen,
    boolean relayed) {}
