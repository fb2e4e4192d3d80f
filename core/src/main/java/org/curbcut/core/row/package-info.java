/** The answer to one page, criterion and condition, and the trace of how it was reached. */
@NullMarked
package org.curbcut.core.row;

import org.jspecify.annotations.NullMarked;
