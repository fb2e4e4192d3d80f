package org.curbcut.probes.record;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has become of an element at another size or spacing. Lengths are in CSS pixels, and each
 * {@code text} is an excerpt.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(LayoutChange.Clipped.class),
  @JsonSubTypes.Type(LayoutChange.Vanished.class),
  @JsonSubTypes.Type(LayoutChange.Overlapped.class),
  @JsonSubTypes.Type(LayoutChange.Covered.class),
  @JsonSubTypes.Type(LayoutChange.Spilled.class),
  @JsonSubTypes.Type(LayoutChange.OutsideWindow.class),
  @JsonSubTypes.Type(LayoutChange.WidePage.class),
  @JsonSubTypes.Type(LayoutChange.LongLine.class),
  @JsonSubTypes.Type(LayoutChange.Pinned.class),
  @JsonSubTypes.Type(LayoutChange.FixedSpacing.class),
  @JsonSubTypes.Type(LayoutChange.ZoomLimited.class),
  @JsonSubTypes.Type(LayoutChange.Shrunk.class),
  @JsonSubTypes.Type(LayoutChange.Turned.class),
  @JsonSubTypes.Type(LayoutChange.Withheld.class),
  @JsonSubTypes.Type(LayoutChange.GeneratedNotice.class),
  @JsonSubTypes.Type(LayoutChange.Blocked.class),
  @JsonSubTypes.Type(LayoutChange.ScreenLock.class),
  @JsonSubTypes.Type(LayoutChange.LockingScript.class),
  @JsonSubTypes.Type(LayoutChange.HiddenNotice.class)
})
public sealed interface LayoutChange {

  /**
   * Text that a box, or a window that cannot be scrolled, cuts off.
   *
   * @param inTooltip whether a title attribute repeats it
   * @param controlNearby whether a link or button may lead to the whole of it
   */
  record Clipped(
      String text,
      boolean byWindow,
      int boxWidth,
      int boxHeight,
      int lostPercent,
      boolean ellipsis,
      boolean cutBefore,
      boolean inTooltip,
      boolean controlNearby,
      boolean ariaHidden,
      boolean rotated)
      implements LayoutChange {}

  /**
   * Text that is shown nowhere, and that no control was seen to bring back.
   *
   * @param pieces how many text nodes and fields went
   * @param operable whether it holds a link, button, field or table cell
   * @param onlyWithinPage whether it is all links within the page, or a breadcrumb trail
   * @param otherRoutes whether it is a menu, and other navigation is left
   * @param removed whether a script took it out of the document
   * @param possibleOpener whether a control that is not tied to it might reveal it
   * @param openerFailed whether a control seemed to hold it, and was not seen to bring it back
   */
  record Vanished(
      String text,
      int length,
      int pieces,
      boolean operable,
      boolean inMenu,
      boolean inAside,
      boolean onlyWithinPage,
      boolean otherRoutes,
      boolean removed,
      boolean possibleOpener,
      boolean openerFailed,
      List<String> newControls)
      implements LayoutChange {}

  /** Text that lies on the text of the element {@code other}. */
  record Overlapped(String text, String other, String otherText, boolean inDialog)
      implements LayoutChange {}

  /** Text that meets another box, which is known to lie over it if {@code hitTested}. */
  record Covered(String text, String other, boolean hitTested, boolean inDialog)
      implements LayoutChange {}

  /** Text that has left the background {@code other} for one of its own colour. */
  record Spilled(String text, String other, boolean touchesBox) implements LayoutChange {}

  /** Text beside the window; {@code parked} if its box is positioned wholly out there. */
  record OutsideWindow(
      String text, int pageWidth, int windowWidth, boolean parked, boolean mayNeedLayout)
      implements LayoutChange {}

  /** A page that is wider than the window, though no text lies outside that. */
  record WidePage(int pageWidth, int windowWidth, boolean byMedia) implements LayoutChange {}

  /** A line that is longer than the box that scrolls it. */
  record LongLine(
      String text, int windowWidth, int lineWidth, int boxWidth, int lines, boolean mayNeedLayout)
      implements LayoutChange {}

  /**
   * Boxes that stay put as the page scrolls, and the share of the window's height that they take.
   */
  record Pinned(int percent, int windowWidth, int windowHeight) implements LayoutChange {}

  /** A spacing that stayed below the multiple of the font size that was asked for. */
  record FixedSpacing(String property, String value, BigDecimal asked, BigDecimal fontSize)
      implements LayoutChange {}

  /** A viewport setting under which a touch screen cannot zoom to 200%. */
  record ZoomLimited(String content) implements LayoutChange {}

  /** Text that shrinks with the window, with how many times larger zoom makes it. */
  record Shrunk(String text, BigDecimal fontSize, double growthAtDouble, double growthAtFourfold)
      implements LayoutChange {}

  /** A box whose angles in the two orientations, in degrees, differ by a quarter turn. */
  record Turned(int portrait, int landscape, boolean mostOfPage) implements LayoutChange {}

  /** Content that a style rule about orientation hides. */
  record Withheld(
      String orientation, String text, int length, int pieces, boolean hasControl, boolean replaced)
      implements LayoutChange {}

  /** Text that a style sheet puts on the root or the body in one orientation. */
  record GeneratedNotice(String orientation, String text, boolean replaces)
      implements LayoutChange {}

  /**
   * Content that is covered or hidden in one orientation.
   *
   * @param shown the text that appears instead
   * @param byShape whether the window's shape is known to cause that, and not its width
   * @param emptied whether most of the text went, and little came
   */
  record Blocked(
      String orientation,
      @Nullable String shown,
      boolean byShape,
      boolean covered,
      boolean dismissible,
      boolean emptied)
      implements LayoutChange {}

  /** A lock of the screen that the page asked for as it loaded. */
  record ScreenLock(String asked) implements LayoutChange {}

  /** A script whose source locks the screen, or asks for it to be turned. */
  record LockingScript() implements LayoutChange {}

  /** A request to turn the device that no size brought up. */
  record HiddenNotice(String text) implements LayoutChange {}
}
