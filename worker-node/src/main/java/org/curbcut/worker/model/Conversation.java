package org.curbcut.worker.model;

import java.util.List;

/** One task's exchange with a model. History is only ever added to. Used by one thread. */
public interface Conversation {
  /** Adds a user message, with PNG images. */
  void say(String text, List<byte[]> images);

  /** Adds the output of a call. Every call of a reply must be answered before the next is asked. */
  void answer(Reply.Call call, String output, List<byte[]> images);

  /**
   * Sends the history once, and adds the reply to it.
   *
   * @throws ModelException if no reply can be had
   */
  Reply ask();

  /** The number of images in the history. */
  int images();
}
