/** Visits live sites, and records their pages for a run. */
@NullMarked
package org.curbcut.server.live;

import org.jspecify.annotations.NullMarked;
