/** Probes of non-text content. */
@NullMarked
package org.curbcut.probes.rule.image;

import org.jspecify.annotations.NullMarked;
