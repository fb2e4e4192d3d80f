/** The web interface. It makes pages from the store, and knows no HTTP server. */
@NullMarked
package org.curbcut.server.web;

import org.jspecify.annotations.NullMarked;
