package org.curbcut.core.evidence;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a page is brought to show something that it does not show when it has loaded.
 *
 * @param variant null for the audit's own width and colour scheme
 * @param steps what a visitor does, in order
 */
public record PageState(
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Variant variant, List<Step> steps) {

  /** The page as it has loaded. */
  public static final PageState RESTING = new PageState(null, List.of());

  /** In CSS pixels: a phone, or a window of 1,280 at 400% zoom. */
  public static final int NARROW_WIDTH = 320;

  /** Few fields with a format take it, and many lists of suggestions answer it. */
  public static final String TYPED = "a";

  /** Another presentation of the same page. */
  public enum Variant {
    NARROW,
    DARK
  }

  /** What a visitor does to an element. */
  public enum Action {
    CLICK,
    HOVER,
    FOCUS,
    /** Chooses the element, which is an option. */
    SELECT,
    /** Types {@link #TYPED} into a field, and stays there. */
    TYPE,
    /** Types that, presses Enter and leaves the field. */
    SUBMIT,
    /** Scrolls to the end of the element, which is the page. */
    SCROLL
  }

  /**
   * One action.
   *
   * @param label the element's words, which are page text; empty if it has none
   */
  public record Step(Action action, String selector, String label) {
    private String describe() {
      String element = label.isEmpty() ? selector : '"' + label + '"';
      return switch (action) {
        case CLICK -> "clicking " + element;
        case HOVER -> "pointing at " + element;
        case FOCUS -> "focusing " + element;
        case SELECT -> "choosing " + element;
        case TYPE -> "typing \"" + TYPED + "\" into " + element;
        case SUBMIT -> "submitting \"" + TYPED + "\" in " + element;
        case SCROLL -> "scrolling to the end";
      };
    }
  }

  public PageState then(Step step) {
    return new PageState(variant, Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  public PageState in(Variant other) {
    return new PageState(other, steps);
  }

  /** A phrase that opens a sentence, such as: In the dark scheme, after clicking "Menu". */
  public String describe() {
    String actions = steps.stream().map(Step::describe).collect(joining(", then "));
    if (variant == null) {
      return steps.isEmpty() ? "As the page loads" : "After " + actions;
    }
    String where =
        variant == Variant.DARK ? "In the dark scheme" : "At " + NARROW_WIDTH + " pixels wide";
    return steps.isEmpty() ? where : where + ", after " + actions;
  }
}
