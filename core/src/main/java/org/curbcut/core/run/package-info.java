/** What a run was asked to do, and under which conditions. */
@NullMarked
package org.curbcut.core.run;

import org.jspecify.annotations.NullMarked;
