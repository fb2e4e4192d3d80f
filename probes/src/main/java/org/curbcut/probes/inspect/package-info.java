/**
 * The boundary between the methods, which reason about evidence, and the browser, which gathers it.
 */
@NullMarked
package org.curbcut.probes.inspect;

import org.jspecify.annotations.NullMarked;
