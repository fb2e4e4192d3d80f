/** The methods that turn evidence into a verdict: by rule, or through a model's loop. */
@NullMarked
package org.curbcut.judge.method;

import org.jspecify.annotations.NullMarked;
