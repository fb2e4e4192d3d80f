package org.curbcut.probes.record.control;

/**
 * What followed the activation of a control. To flip is to change, and change back the next time.
 *
 * @param before its states, such as {@code aria-expanded=false}
 * @param acted whether the document changed or tried to navigate
 * @param perceived whether a visitor could tell that
 * @param requested whether it sent a request
 * @param toldNearby whether a state changed on an element just around or inside it, or all that
 *     came or went was in a live region
 * @param opensDialog whether a dialog or tooltip appeared, which its opener need not tell
 * @param lookFlips whether its own look flipped, while the page's colours stayed
 * @param pageFlips whether other content was shown or hidden
 * @param switches whether any element's classes or styles flipped
 * @param panelChanged whether what {@code aria-controls} names was shown or hidden
 * @param inverted whether {@code aria-expanded} said the opposite of that both times
 * @param pageChanged whether the first activation showed or hid anything
 * @param discloses whether a panel came and went, as opposed to the result of an action
 * @param chosen whether it came to stand out, while a peer that had stood out became as it was
 * @param relayed whether it worked a native control
 */
public record Activation(
    String before,
    String after,
    boolean acted,
    boolean perceived,
    boolean requested,
    boolean renamed,
    boolean toldNearby,
    boolean opensDialog,
    boolean lookFlips,
    boolean pageFlips,
    boolean switches,
    boolean panelChanged,
    boolean inverted,
    boolean pageChanged,
    boolean discloses,
    boolean chosen,
    boolean relayed) {}
