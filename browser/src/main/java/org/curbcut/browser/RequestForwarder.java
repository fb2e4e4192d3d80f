package org.curbcut.browser;

import java.util.Optional;
import org.curbcut.core.page.Recording;

/** Where a replay may get the answers that its recording lacks. A worker has none. */
public interface RequestForwarder {
  RequestForwarder NONE = (head, url, body) -> Optional.empty();

  /** The status that stands for a request that was sent and got no answer. */
  int UNANSWERED = 0;

  /** Empty if the request is held back. Called from many threads. */
  Optional<Recording.Answer> send(RequestHead head, String url, byte[] body);
}
