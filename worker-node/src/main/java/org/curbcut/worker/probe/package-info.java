/** Probes: whole procedures that measure a page, and whose output every task shares. */
@NullMarked
package org.curbcut.worker.probe;

import org.jspecify.annotations.NullMarked;
