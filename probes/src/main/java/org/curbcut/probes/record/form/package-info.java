/** What the explorer records of forms and buttons. A field is named by its place in its step. */
@NullMarked
package org.curbcut.probes.record.form;

import org.jspecify.annotations.NullMarked;
