/** Probes of time limits, movement and flashes. */
@NullMarked
package org.curbcut.worker.probe.time;

import org.jspecify.annotations.NullMarked;
