/** What controls expose to assistive technology, at rest and when they are activated. */
@NullMarked
package org.curbcut.probes.record.control;

import org.jspecify.annotations.NullMarked;
