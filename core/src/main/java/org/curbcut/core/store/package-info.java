/** The object store, which is the truth about every run, and the layout of its keys. */
@NullMarked
package org.curbcut.core.store;

import org.jspecify.annotations.NullMarked;
