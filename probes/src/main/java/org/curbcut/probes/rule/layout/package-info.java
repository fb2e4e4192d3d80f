/** Probes of layout at other sizes and spacings. */
@NullMarked
package org.curbcut.probes.rule.layout;

import org.jspecify.annotations.NullMarked;
