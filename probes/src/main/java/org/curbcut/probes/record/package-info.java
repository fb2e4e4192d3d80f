/** What the explorer records of a page. Each part is a record class, and none holds a verdict. */
@NullMarked
package org.curbcut.probes.record;

import org.jspecify.annotations.NullMarked;
