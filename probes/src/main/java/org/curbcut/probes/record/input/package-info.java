/** What shortcuts, device motion and gestures were seen to do. */
@NullMarked
package org.curbcut.probes.record.input;

import org.jspecify.annotations.NullMarked;
