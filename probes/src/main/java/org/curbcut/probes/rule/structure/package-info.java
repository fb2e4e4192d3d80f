/** Probes of structure and markup. */
@NullMarked
package org.curbcut.probes.rule.structure;

import org.jspecify.annotations.NullMarked;
