/** Accepts a run: checks all of its input, then stores its pages and its manifest. */
@NullMarked
package org.curbcut.dispatcher.intake;

import org.jspecify.annotations.NullMarked;
