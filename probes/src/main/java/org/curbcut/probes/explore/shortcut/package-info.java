/** Records what printable keys do. */
@NullMarked
package org.curbcut.probes.explore.shortcut;

import org.jspecify.annotations.NullMarked;
