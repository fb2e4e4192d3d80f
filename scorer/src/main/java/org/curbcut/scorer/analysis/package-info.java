/** Scores and compares result files, with no broker, browser or model. */
@NullMarked
package org.curbcut.scorer.analysis;

import org.jspecify.annotations.NullMarked;
