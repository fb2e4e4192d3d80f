/** Servers and helpers that the tests of several modules share. */
@NullMarked
package org.curbcut.testing;

import org.jspecify.annotations.NullMarked;
