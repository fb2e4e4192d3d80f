/** Saved pages and their assets, in a form that holds no file name. */
@NullMarked
package org.curbcut.core.page;

import org.jspecify.annotations.NullMarked;
