/** Records what becomes of the content at other sizes and spacings. */
@NullMarked
package org.curbcut.probes.explore.sizes;

import org.jspecify.annotations.NullMarked;
