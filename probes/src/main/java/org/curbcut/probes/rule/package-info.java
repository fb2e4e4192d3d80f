/** Probes: whole procedures that measure a page, and whose output every task shares. */
@NullMarked
package org.curbcut.probes.rule;

import org.jspecify.annotations.NullMarked;
