/** Runs the clock of a page forward. */
@NullMarked
package org.curbcut.probes.explore.time;

import org.jspecify.annotations.NullMarked;
