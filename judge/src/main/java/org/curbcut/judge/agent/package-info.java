/** The method {@code command}: an outside coding agent audits a copy of the page. */
@NullMarked
package org.curbcut.judge.agent;

import org.jspecify.annotations.NullMarked;
