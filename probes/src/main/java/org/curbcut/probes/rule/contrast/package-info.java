/** Probes of colour contrast. */
@NullMarked
package org.curbcut.probes.rule.contrast;

import org.jspecify.annotations.NullMarked;
