/** Probes of non-text content. */
@NullMarked
package org.curbcut.worker.probe.image;

import org.jspecify.annotations.NullMarked;
