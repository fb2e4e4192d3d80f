/** Probes of colour, and of what is drawn. */
@NullMarked
package org.curbcut.probes.rule.colour;

import org.jspecify.annotations.NullMarked;
