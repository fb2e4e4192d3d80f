/** Tries pages in a browser before they are stored, to learn which files they use. */
@NullMarked
package org.curbcut.server.trial;

import org.jspecify.annotations.NullMarked;
