/** The Model Context Protocol server. */
@NullMarked
package org.curbcut.server.mcp;

import org.jspecify.annotations.NullMarked;
