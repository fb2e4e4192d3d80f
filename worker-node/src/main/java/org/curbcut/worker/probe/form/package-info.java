/** Probes of forms and their messages. */
@NullMarked
package org.curbcut.worker.probe.form;

import org.jspecify.annotations.NullMarked;
