/** Token counts, prices and what they add up to. */
@NullMarked
package org.curbcut.core.cost;

import org.jspecify.annotations.NullMarked;
