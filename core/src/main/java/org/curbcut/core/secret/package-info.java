/** Finds credentials in what a page holds, and replaces them with placeholders. */
@NullMarked
package org.curbcut.core.secret;

import org.jspecify.annotations.NullMarked;
