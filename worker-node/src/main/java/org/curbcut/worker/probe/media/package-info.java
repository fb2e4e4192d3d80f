/** Probes of audio and video. */
@NullMarked
package org.curbcut.worker.probe.media;

import org.jspecify.annotations.NullMarked;
