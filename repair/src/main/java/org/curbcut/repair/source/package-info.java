/** Edits a page's markup, and leaves every other byte as it is. */
@NullMarked
package org.curbcut.repair.source;

import org.jspecify.annotations.NullMarked;
