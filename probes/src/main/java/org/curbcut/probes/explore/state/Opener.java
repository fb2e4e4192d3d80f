package org.curbcut.probes.explore.state;

import org.curbcut.core.evidence.PageState;

/**
 * Something that a visitor can do, and that may reveal content.
 *
 * @param kind equal for openers that one template made
 * @param promises whether its markup says that it opens something
 * @param handled whether it has a handler of its own, so that its words may tell it from its kind
 * @param styled whether a style rule makes it one, which only a real pointer sets off
 * @param drawn whether it is a drawing or a shape in one
 * @param last whether it may hide other openers
 */
record Opener(
    PageState.Step step,
    String kind,
    boolean promises,
    boolean handled,
    boolean styled,
    boolean drawn,
    boolean last) {

  /** Equal for the same opener in two loads, in which its selector may differ. */
  String likeness() {
    return kind + step.label();
  }
}
