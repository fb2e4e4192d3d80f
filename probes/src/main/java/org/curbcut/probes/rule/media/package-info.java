/** Probes of audio and video. */
@NullMarked
package org.curbcut.probes.rule.media;

import org.jspecify.annotations.NullMarked;
