package org.curbcut.probes.record.control;

import java.util.Map;

/**
 * What followed when controls were operated.
 *
 * @param byKind the activation of one control of each kind
 * @param holdsFocus by selector, whether focus rested on a Tab stop under {@code aria-hidden}
 * @param skipped how many controls should have been operated and were not
 */
public record Activations(
    Map<String, Activation> byKind, Map<String, Boolean> holdsFocus, int skipped) {}
