/** The dispatcher role: starts and stops runs, and releases their tasks a window at a time. */
@NullMarked
package org.curbcut.dispatcher;

import org.jspecify.annotations.NullMarked;
