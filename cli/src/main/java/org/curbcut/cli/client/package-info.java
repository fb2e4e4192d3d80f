/** The client of the HTTP API, which {@code --server} uses. */
@NullMarked
package org.curbcut.cli.client;

import org.jspecify.annotations.NullMarked;
