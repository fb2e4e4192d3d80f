/** Runs the explorer and the rules on a page, and keeps what they give. */
@NullMarked
package org.curbcut.probes.engine;

import org.jspecify.annotations.NullMarked;
