package org.curbcut.core.message;

import java.util.List;

/** The names of one pipeline's topics and consumer groups. */
public record Topics(String prefix) {
  /** The pipeline of the nodes that {@code serve} starts. */
  public static final Topics CLUSTER = new Topics("curbcut");

  private static final String PRIVATE = "curbcut.run.";

  /** The pipeline of a command that runs all roles itself, apart from any other on the broker. */
  public static Topics privateTo(String run, int pass) {
    return new Topics(PRIVATE + run + "." + pass);
  }

  /** Whether a topic is of some command's private pipeline. */
  public static boolean isPrivate(String topic) {
    return topic.startsWith(PRIVATE);
  }

  /** Whether a topic is of this private pipeline, or of one for another pass of the same run. */
  public boolean sharesRunWith(String topic) {
    return !equals(CLUSTER) && topic.startsWith(prefix.substring(0, prefix.lastIndexOf('.') + 1));
  }

  public String runs() {
    return prefix + ".runs";
  }

  public String tasks() {
    return prefix + ".tasks";
  }

  public String verdicts() {
    return prefix + ".verdicts";
  }

  public String deadLetters() {
    return prefix + ".dead-letters";
  }

  public List<String> all() {
    return List.of(runs(), tasks(), verdicts(), deadLetters());
  }

  public String group(String role) {
    return prefix + "." + role;
  }
}
