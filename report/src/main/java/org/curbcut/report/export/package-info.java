/** A run in other programs' formats. */
@NullMarked
package org.curbcut.report.export;

import org.jspecify.annotations.NullMarked;
