package org.curbcut.core.evidence;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a tool observed about one element.
 *
 * @param criteria the criteria that this bears on; empty when it bears on any
 * @param check the short name of the rule or check that made the item
 * @param message what was observed, as a sentence; for a candidate, also what is left to judge
 * @param facts measured values, such as a name, role or contrast ratio
 * @param screenshot the blob of a PNG cropped to the element
 */
public record Item(
    Kind kind,
    Element element,
    List<String> criteria,
    String check,
    String message,
    @Nullable Impact impact,
    Map<String, Object> facts,
    @Nullable String screenshot) {

  /** What an item says about its criteria, most pressing first. */
  public enum Kind {
    /** Measured, and it fails. */
    VIOLATION,
    /** Measurement cannot settle it: it needs judgement. */
    CANDIDATE,
    /** A plain fact, from a tool that judges nothing. */
    NOTE,
    /** Measured, and it passes. */
    PASS
  }

  public boolean bearsOn(String criterion) {
    return criteria.isEmpty() || criteria.contains(criterion);
  }

  public Item withFacts(Map<String, Object> others) {
    return new Item(kind, element, criteria, check, message, impact, others, screenshot);
  }

  public Item withScreenshot(@Nullable String blob) {
    return new Item(kind, element, criteria, check, message, impact, facts, blob);
  }
}
