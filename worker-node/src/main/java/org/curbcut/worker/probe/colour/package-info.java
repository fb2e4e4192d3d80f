/** Probes of colour, and of what is drawn. */
@NullMarked
package org.curbcut.worker.probe.colour;

import org.jspecify.annotations.NullMarked;
