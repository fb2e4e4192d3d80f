package org.curbcut.probes.record.form;

import java.util.List;
import java.util.Map;

/**
 * The errors that a step showed at one time.
 *
 * @param marked the fields whose colour or state said that they were wrong
 * @param questions how many things were asked
 * @param values of the fields that errors were about
 */
public record Complaint(
    Occasion occasion,
    List<Said> errors,
    List<Integer> marked,
    int questions,
    Map<Integer, String> values) {

  /** An error, with the fields that it stands at, that it names, and that it is taken to mean. */
  public record Said(
      FormMessage message, List<Integer> at, List<Integer> named, List<Integer> meant) {}
}
