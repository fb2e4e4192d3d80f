/** What the trials of shortcuts, device motion and gestures share. */
@NullMarked
package org.curbcut.probes.explore.input;

import org.jspecify.annotations.NullMarked;
