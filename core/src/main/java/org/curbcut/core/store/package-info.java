/** The object store, which is the truth about every run. */
@NullMarked
package org.curbcut.core.store;

import org.jspecify.annotations.NullMarked;
