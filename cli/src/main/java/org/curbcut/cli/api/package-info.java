/** The HTTP API of a dispatcher, and the client that {@code --server} uses. */
@NullMarked
package org.curbcut.cli.api;

import org.jspecify.annotations.NullMarked;
