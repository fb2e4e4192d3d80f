/** The words that a model is given. Page text only ever appears inside JSON strings. */
@NullMarked
package org.curbcut.judge.prompt;

import org.jspecify.annotations.NullMarked;
