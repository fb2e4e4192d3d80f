/** Makes a page ask for the files that its scripts can load. */
@NullMarked
package org.curbcut.probes.explore.loading;

import org.jspecify.annotations.NullMarked;
