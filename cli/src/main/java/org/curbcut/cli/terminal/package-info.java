/** What a user sees: results on standard output, progress and notices on standard error. */
@NullMarked
package org.curbcut.cli.terminal;

import org.jspecify.annotations.NullMarked;
