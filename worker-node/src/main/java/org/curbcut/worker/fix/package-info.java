/** Repairs a page: gathers proposals, decides among them, and proves the result. */
@NullMarked
package org.curbcut.worker.fix;

import org.jspecify.annotations.NullMarked;
