package org.curbcut.probes.rule.contrast;

/**
 * The contrast within a patch of text about one letter wide.
 *
 * @param ratio the median over the pixels that the letter covers
 * @param highest the most that the letter reaches against any pixel under or next to it
 */
record Letter(int foreground, int background, double ratio, double highest) {}
