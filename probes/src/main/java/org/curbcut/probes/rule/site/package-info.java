/** Probes of a page among the others of its site. */
@NullMarked
package org.curbcut.probes.rule.site;

import org.jspecify.annotations.NullMarked;
