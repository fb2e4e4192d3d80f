/** The entry point of the one application. */
@NullMarked
package org.curbcut.cli;

import org.jspecify.annotations.NullMarked;
