/** Probes of a page among the others of its site. */
@NullMarked
package org.curbcut.worker.probe.site;

import org.jspecify.annotations.NullMarked;
