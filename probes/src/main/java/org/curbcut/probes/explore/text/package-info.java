/** Records the colours in which text is painted. */
@NullMarked
package org.curbcut.probes.explore.text;

import org.jspecify.annotations.NullMarked;
