package org.curbcut.judge.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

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
  default Reply ask() {
    return ask(null);
  }

  /**
   * As {@link #ask()}, with a limit on the reply that replaces the model's own unless it is null.
   */
  Reply ask(@Nullable Integer maxOutputTokens);

  /** The most input tokens that the next request can count as. */
  long inputBound();

  /** Takes the images out of the history, and leaves out any that are added later. */
  void dropImages();

  /** The number of images in the history. */
  int images();
}
