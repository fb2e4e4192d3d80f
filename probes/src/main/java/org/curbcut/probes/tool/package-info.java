/** The tools that a model may call, and the inspector that serves them together with the probes. */
@NullMarked
package org.curbcut.probes.tool;

import org.jspecify.annotations.NullMarked;
