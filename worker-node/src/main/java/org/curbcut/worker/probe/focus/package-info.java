/** Probes of what happens as focus moves. */
@NullMarked
package org.curbcut.worker.probe.focus;

import org.jspecify.annotations.NullMarked;
