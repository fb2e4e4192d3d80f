package org.curbcut.judge.verdict;

/** What is wrong with a submitted verdict, in words from which its author can mend it. */
public final class VerdictRefusal extends Exception {
  private static final long serialVersionUID = 1L;

  public VerdictRefusal(String reason) {
    super(reason, null, false, false);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
