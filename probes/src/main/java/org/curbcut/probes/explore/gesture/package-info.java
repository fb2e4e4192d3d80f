/** Records what presses, swipes, pinches and drags do. */
@NullMarked
package org.curbcut.probes.explore.gesture;

import org.jspecify.annotations.NullMarked;
