package org.curbcut.probes.record.input;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What presses, swipes, pinches and drags do, on one of each kind of element.
 *
 * @param untried how many kinds were left out
 */
public record Gestures(
    List<Element> nativeSliders,
    List<DropZone> dropZones,
    List<Press> presses,
    List<SurfaceTrial> surfaces,
    int untried) {

  /**
   * A place that takes drops, on a page with nothing marked to be dragged.
   *
   * @param takesFiles whether no script hears a drag begin, so that drops come from outside
   */
  public record DropZone(
      Element element, boolean filePicker, boolean controlBeside, boolean takesFiles) {}

  /**
   * An element was pressed, and the pointer let go elsewhere.
   *
   * @param tracks whether the page began to listen for the pointer's moves
   * @param left null if nothing stayed changed
   */
  public record Press(Element element, boolean tracks, @Nullable Left left) {}

  /**
   * What a press changed and letting go did not undo.
   *
   * @param context the element's words and classes, and the text around it
   * @param opensOrSlides whether its markup says that it opens something, or is a slider
   * @param choice whether it is one of a set, as a tab is
   * @param lookSticks whether only its own look changed, and a second press changed nothing
   */
  public record Left(
      List<InputChange> changes,
      String context,
      boolean hearsMoves,
      boolean pageHearsMoves,
      boolean opensOrSlides,
      boolean choice,
      boolean undoOffered,
      boolean lookSticks) {}

  /**
   * Something that may answer a moving pointer.
   *
   * @param frame the owner of its frame
   * @param dragged its markup says that it is dragged
   * @param invites it is styled to be held, or listens for movement itself
   * @param freehand it is a canvas, or seems to be for drawing or signing
   * @param strokes those worth trying; none if it is hidden or covered
   */
  public record Surface(
      Element element,
      String frame,
      boolean dragged,
      boolean invites,
      boolean freehand,
      List<Stroke> strokes) {}

  public enum Input {
    MOUSE,
    TOUCH,
    PINCH
  }

  /**
   * One movement of the mouse, of a finger, or of two fingers apart.
   *
   * @param way where it goes, in words
   * @param onto the element on which it ends, if it does not go by a distance
   */
  public record Stroke(
      Input input, String way, double across, double down, @Nullable String onto) {}

  /**
   * What a stroke did.
   *
   * @param follows something kept up with the pointer
   * @param snaps it sprang on or back when it was let go
   * @param carried content went from one place to another
   */
  public record Effect(
      List<InputChange> changes, boolean follows, boolean snaps, boolean carried) {}

  /** A stroke that had a lasting effect. */
  public record Gesture(Stroke stroke, Effect effect, @Nullable EquivalentClick click) {}

  /**
   * All the strokes on one surface.
   *
   * @param stroked whether any stroke could be made
   * @param followed whether something kept up with any of them
   * @param hovers whether a pointer that only passes over it changes a drawing, or the same as a
   *     stroke did
   * @param gestures the first slide that had an effect, and a pinch that had one of its own
   */
  public record SurfaceTrial(
      Surface surface, boolean stroked, boolean followed, boolean hovers, List<Gesture> gestures) {}
}
