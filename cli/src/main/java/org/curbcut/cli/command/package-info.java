/** The commands: their options, their checks and their exit statuses. */
@NullMarked
package org.curbcut.cli.command;

import org.jspecify.annotations.NullMarked;
