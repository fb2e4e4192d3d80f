/** The method {@code command}: an outside coding agent audits a copy of the page. */
@NullMarked
package org.curbcut.worker.agent;

import org.jspecify.annotations.NullMarked;
