/** Probes of names, roles and values. */
@NullMarked
package org.curbcut.probes.rule.name;

import org.jspecify.annotations.NullMarked;
