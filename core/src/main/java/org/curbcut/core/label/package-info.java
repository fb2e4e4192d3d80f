/** Reference labels. They go to the scorer and the report, never to a worker. */
@NullMarked
package org.curbcut.core.label;

import org.jspecify.annotations.NullMarked;
