/** Probes of forms and their messages. */
@NullMarked
package org.curbcut.probes.rule.form;

import org.jspecify.annotations.NullMarked;
