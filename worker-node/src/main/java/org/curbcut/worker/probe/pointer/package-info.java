/** Probes of pointer, motion and shortcut input. */
@NullMarked
package org.curbcut.worker.probe.pointer;

import org.jspecify.annotations.NullMarked;
