/** Uses the forms and buttons of a page. */
@NullMarked
package org.curbcut.probes.explore.form;

import org.jspecify.annotations.NullMarked;
