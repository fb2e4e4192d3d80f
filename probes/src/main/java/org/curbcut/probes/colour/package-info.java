/** Colour arithmetic, for the explorer, the rules and repairs alike. */
@NullMarked
package org.curbcut.probes.colour;

import org.jspecify.annotations.NullMarked;
