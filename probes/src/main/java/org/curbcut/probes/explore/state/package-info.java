/** Brings a page into the states that a visitor can reveal, and into its variants. */
@NullMarked
package org.curbcut.probes.explore.state;

import org.jspecify.annotations.NullMarked;
