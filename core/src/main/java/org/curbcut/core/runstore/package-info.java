/** The stored records of runs, and the layout of their keys. */
@NullMarked
package org.curbcut.core.runstore;

import org.jspecify.annotations.NullMarked;
