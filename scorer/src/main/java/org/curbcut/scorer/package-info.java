/**
 * The scorer role: counts each row once, and keeps every run's progress, precision, recall and
 * cost.
 */
@NullMarked
package org.curbcut.scorer;

import org.jspecify.annotations.NullMarked;
