/** What a user asks to compare, from options or a file, and what that is likely to cost. */
@NullMarked
package org.curbcut.dispatcher.sweep;

import org.jspecify.annotations.NullMarked;
