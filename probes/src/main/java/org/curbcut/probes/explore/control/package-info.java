/** Reads controls at rest, and activates each kind. */
@NullMarked
package org.curbcut.probes.explore.control;

import org.jspecify.annotations.NullMarked;
