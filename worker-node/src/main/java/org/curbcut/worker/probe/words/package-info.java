/** Probes of wording and language. */
@NullMarked
package org.curbcut.worker.probe.words;

import org.jspecify.annotations.NullMarked;
