package org.curbcut.probes.record.form;

import java.util.List;
import java.util.Map;

/**
 * What a step showed at one time that may be errors.
 *
 * @param marked the fields whose colour or state said that they were wrong
 * @param values of the typed fields
 */
public record Complaint(
    Occasion occasion, List<Said> errors, List<Integer> marked, Map<Integer, String> values) {

  /**
   * One message.
   *
   * @param at the fields that it stands at, links to or is tied to
   * @param tied those that have it in their label or description
   * @param setApart whether it is red, an alert or a field's {@code aria-errormessage}
   */
  public record Said(FormMessage message, List<Integer> at, List<Integer> tied, boolean setApart) {}
}
