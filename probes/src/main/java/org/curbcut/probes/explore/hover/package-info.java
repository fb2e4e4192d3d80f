/** Records what hover and focus reveal. */
@NullMarked
package org.curbcut.probes.explore.hover;

import org.jspecify.annotations.NullMarked;
