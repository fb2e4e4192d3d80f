/** Findings across pages and runs. */
@NullMarked
package org.curbcut.report.findings;

import org.jspecify.annotations.NullMarked;
