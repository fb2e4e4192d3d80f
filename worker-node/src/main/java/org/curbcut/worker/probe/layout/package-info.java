/** Probes of layout at other sizes and spacings. */
@NullMarked
package org.curbcut.worker.probe.layout;

import org.jspecify.annotations.NullMarked;
