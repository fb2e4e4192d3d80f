/** The benchmark in which a model names the criterion that a fragment of markup breaks. */
@NullMarked
package org.curbcut.core.snippet;

import org.jspecify.annotations.NullMarked;
