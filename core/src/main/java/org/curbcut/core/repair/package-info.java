/** What was done to a page to repair it, and what that changed. */
@NullMarked
package org.curbcut.core.repair;

import org.jspecify.annotations.NullMarked;
