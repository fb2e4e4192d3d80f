package org.curbcut.probes.rule.focus;

import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * The first stop of a kind, while it has focus.
 *
 * @param kind its number among the kinds of stop in its frame
 * @param caret it is a text field with a visible caret
 * @param browserRing it has, unclipped, the ring that the browser draws
 * @param outline the colour of an unclipped outline that focus gave it
 * @param ground the plain colour under that outline
 */
record Subject(
    Element element,
    int kind,
    boolean visible,
    boolean caret,
    boolean browserRing,
    @Nullable Integer outline,
    @Nullable Integer ground) {}
