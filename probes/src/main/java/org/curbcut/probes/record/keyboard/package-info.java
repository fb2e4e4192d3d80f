/** What keys and clicks did: the Tab walk, pointer targets and buttons. */
@NullMarked
package org.curbcut.probes.record.keyboard;

import org.jspecify.annotations.NullMarked;
