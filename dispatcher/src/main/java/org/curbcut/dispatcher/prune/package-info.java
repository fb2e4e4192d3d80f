/** Removes runs, and the content that no run uses. docs/architecture.md gives the protocol. */
@NullMarked
package org.curbcut.dispatcher.prune;

import org.jspecify.annotations.NullMarked;
