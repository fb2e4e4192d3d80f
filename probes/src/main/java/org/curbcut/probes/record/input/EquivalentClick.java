package org.curbcut.probes.record.input;

import java.util.List;

/**
 * A click that may do what a gesture or a motion did.
 *
 * @param how what is clicked, in words
 * @param certain false if the control was hidden, or what it does could not be seen
 * @param outcomes what it did, where that could not be compared
 */
public record EquivalentClick(String how, boolean certain, List<InputChange> outcomes) {}
