/** The probe of content that appears on hover or focus. */
@NullMarked
package org.curbcut.probes.rule.hover;

import org.jspecify.annotations.NullMarked;
