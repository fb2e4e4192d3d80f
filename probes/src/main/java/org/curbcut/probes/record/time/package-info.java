/** What the explorer records as the clock runs. Times are in milliseconds unless they say not. */
@NullMarked
package org.curbcut.probes.record.time;

import org.jspecify.annotations.NullMarked;
