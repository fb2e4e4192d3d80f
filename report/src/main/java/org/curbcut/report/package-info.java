/** The files that a run leaves for its user, written from the store alone. */
@NullMarked
package org.curbcut.report;

import org.jspecify.annotations.NullMarked;
