/** Walks a page with Tab, and tries its controls by key and by pointer. */
@NullMarked
package org.curbcut.probes.explore.keyboard;

import org.jspecify.annotations.NullMarked;
