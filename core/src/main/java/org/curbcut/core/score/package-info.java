/** The stored form of a run's score and progress. */
@NullMarked
package org.curbcut.core.score;

import org.jspecify.annotations.NullMarked;
