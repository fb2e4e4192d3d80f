package org.curbcut.core.row;

/** What a reader should know about how a row was answered. */
public enum Caveat {
  NO_IMAGES("The model takes text only, and saw no images."),
  UNGROUNDED("The answer is ungrounded: it was not checked against what tools observed."),
  OUTSIDE_JUDGE("An outside judge answered, and what it cost is not counted."),
  REUSED_ANSWER("The site repeats some of its questions, and they were answered on another page.");

  private final String sentence;

  Caveat(String sentence) {
    this.sentence = sentence;
  }

  public String sentence() {
    return sentence;
  }
}
