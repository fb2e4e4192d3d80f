/** What hover and focus were seen to reveal. */
@NullMarked
package org.curbcut.probes.record.hover;

import org.jspecify.annotations.NullMarked;
