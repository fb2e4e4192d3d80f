/** Repairs a page: gathers proposals, decides among them, and proves the result. */
@NullMarked
package org.curbcut.repair;

import org.jspecify.annotations.NullMarked;
