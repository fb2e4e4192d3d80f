/** Probes of pointer, motion and shortcut input. */
@NullMarked
package org.curbcut.probes.rule.pointer;

import org.jspecify.annotations.NullMarked;
