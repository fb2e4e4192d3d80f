/** The Model Context Protocol server. */
@NullMarked
package org.curbcut.cli.mcp;

import org.jspecify.annotations.NullMarked;
