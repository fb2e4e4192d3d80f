/** Probes of keyboard operation. */
@NullMarked
package org.curbcut.probes.rule.keyboard;

import org.jspecify.annotations.NullMarked;
