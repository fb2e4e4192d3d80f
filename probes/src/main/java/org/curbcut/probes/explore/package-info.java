/** The explorer: the only code that acts on a page for the probes. It knows no criterion. */
@NullMarked
package org.curbcut.probes.explore;

import org.jspecify.annotations.NullMarked;
