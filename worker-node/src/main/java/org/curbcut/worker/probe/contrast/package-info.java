/** Probes of colour contrast. */
@NullMarked
package org.curbcut.worker.probe.contrast;

import org.jspecify.annotations.NullMarked;
