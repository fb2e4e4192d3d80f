/** Probes of keyboard operation. */
@NullMarked
package org.curbcut.worker.probe.keyboard;

import org.jspecify.annotations.NullMarked;
