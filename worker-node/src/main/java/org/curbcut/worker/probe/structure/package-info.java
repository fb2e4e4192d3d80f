/** Probes of structure and markup. */
@NullMarked
package org.curbcut.worker.probe.structure;

import org.jspecify.annotations.NullMarked;
