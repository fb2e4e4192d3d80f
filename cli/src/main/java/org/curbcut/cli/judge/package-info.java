/** Hands rows to an outside judge, and takes its verdicts. */
@NullMarked
package org.curbcut.cli.judge;

import org.jspecify.annotations.NullMarked;
