/** Probes of time limits, movement and flashes. */
@NullMarked
package org.curbcut.probes.rule.time;

import org.jspecify.annotations.NullMarked;
