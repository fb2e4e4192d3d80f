/** Numbers, times and counts, as every kind of report writes them. */
@NullMarked
package org.curbcut.report.text;

import org.jspecify.annotations.NullMarked;
