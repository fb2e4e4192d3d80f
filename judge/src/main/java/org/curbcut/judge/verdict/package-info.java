/** A model's verdict: reading it, and checking it against what the tools observed. */
@NullMarked
package org.curbcut.judge.verdict;

import org.jspecify.annotations.NullMarked;
