/** Records what tilting and shaking the device does. */
@NullMarked
package org.curbcut.probes.explore.motion;

import org.jspecify.annotations.NullMarked;
