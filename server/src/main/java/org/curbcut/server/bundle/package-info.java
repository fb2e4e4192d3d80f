/** Hands rows to an outside judge, and takes its verdicts. */
@NullMarked
package org.curbcut.server.bundle;

import org.jspecify.annotations.NullMarked;
