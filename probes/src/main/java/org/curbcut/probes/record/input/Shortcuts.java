package org.curbcut.probes.record.input;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * What printable keys do.
 *
 * @param widgets one of each kind of element that hears keys only while focus is on it or in it
 */
public record Shortcuts(List<Element> widgets, List<Scope> scopes) {
  /**
   * A place outside any widget where every key was pressed.
   *
   * @param switches null if the page answered no key
   */
  public record Scope(Element element, List<Key> answered, @Nullable SwitchTrials switches) {}

  /** A key or a sequence that the page answers. With no changes, the page only cancelled it. */
  public record Key(String key, List<InputChange> changes) {}
}
