/** What tools and probes observe in a page. */
@NullMarked
package org.curbcut.core.evidence;

import org.jspecify.annotations.NullMarked;
