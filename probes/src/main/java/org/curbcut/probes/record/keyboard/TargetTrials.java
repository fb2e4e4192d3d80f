package org.curbcut.probes.record.keyboard;

import java.util.List;

/**
 * The trials of the pointer targets in a page, or in one of its panels.
 *
 * @param keys the named keys and nearby buttons that were tried for the effect of some click
 * @param unexamined what was left out, in sentences
 */
public record TargetTrials(
    Routes routes, List<TargetTrial> trials, List<KeyPress> keys, List<String> unexamined) {}
