/** The files and the report of a repair. */
@NullMarked
package org.curbcut.report.repair;

import org.jspecify.annotations.NullMarked;
