/** An analysis as tables, charts and files. */
@NullMarked
package org.curbcut.report.comparison;

import org.jspecify.annotations.NullMarked;
