package org.curbcut.browser;

import java.util.Optional;
import org.curbcut.core.page.Recording;

/** Sends on a request that a recording has no answer to. A worker uses {@link #NONE}. */
public interface RequestForwarder {
  RequestForwarder NONE = request -> Optional.empty();

  /** The status that stands for a request that was sent and got no answer. */
  int UNANSWERED = 0;

  /** Empty if the request is held back. It is called from many threads, and may block. */
  Optional<Recording.Answer> send(PageRequest request);
}
