/** Probes of wording and language. */
@NullMarked
package org.curbcut.probes.rule.words;

import org.jspecify.annotations.NullMarked;
