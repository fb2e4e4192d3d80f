/** What stands between a method and a model: money, pace, retries and pauses. */
@NullMarked
package org.curbcut.judge.call;

import org.jspecify.annotations.NullMarked;
