/** Probes of what happens as focus moves. */
@NullMarked
package org.curbcut.probes.rule.focus;

import org.jspecify.annotations.NullMarked;
