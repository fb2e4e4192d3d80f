/** What all the nodes of a run share: its money, and the pace of its calls. */
@NullMarked
package org.curbcut.core.budget;

import org.jspecify.annotations.NullMarked;
