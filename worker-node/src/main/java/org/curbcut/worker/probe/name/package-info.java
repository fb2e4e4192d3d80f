/** Probes of names, roles and values. */
@NullMarked
package org.curbcut.worker.probe.name;

import org.jspecify.annotations.NullMarked;
