/** The HTTP API of a dispatcher. */
@NullMarked
package org.curbcut.server.api;

import org.jspecify.annotations.NullMarked;
