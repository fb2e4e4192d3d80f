package org.curbcut.probes.record.form;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * Fields that are sent together: a form, one step of it, or loose fields with their button. Only
 * two steps of a kind are tried; the others are just read.
 *
 * @param text the visible text in and just before it, when first seen
 * @param button whether a button sends it
 * @param firstAsked the empty fields that ask what no earlier step did, if there was one
 * @param sending null if it was not sent
 * @param pasting null if it takes no secret
 */
public record FormStep(
    Element root,
    String text,
    boolean search,
    boolean signIn,
    boolean button,
    List<FormField> fields,
    List<Complaint> complaints,
    List<SettingChange> changes,
    List<Repeat> repeats,
    List<Integer> firstAsked,
    @Nullable Sending sending,
    @Nullable Pasting pasting) {

  public FormField field(int index) {
    return fields.get(index);
  }

  public List<FormField> fieldsAt(List<Integer> indexes) {
    return indexes.stream().map(fields::get).toList();
  }

  /** Those of the fields that remain when one radio button or check box stands for its group. */
  public List<Integer> questionsAmong(Collection<Integer> indexes) {
    Set<String> groups = new HashSet<>();
    return indexes.stream()
        .filter(
            i ->
                !field(i).isTickBox() || field(i).group().isEmpty() || groups.add(field(i).group()))
        .toList();
  }

  /**
   * A change to a field's setting, with no button pressed.
   *
   * @param interruption what followed, if the page left, moved focus, spoke up or removed the field
   * @param description the text that then described the field
   */
  public record SettingChange(int field, @Nullable FormEffect interruption, String description) {}

  /**
   * A field that seems to ask what another has asked.
   *
   * @param earlierStep whether the other was in an earlier step, and not higher up in this one
   * @param addresses whether one is for billing and the other for delivery
   * @param someoneElse whether their words point to different people or things
   * @param copied whether the page filled it in
   * @param offered whether the earlier answer can be chosen
   */
  public record Repeat(
      int field,
      String firstName,
      String firstSection,
      boolean earlierStep,
      boolean addresses,
      boolean someoneElse,
      boolean copied,
      boolean offered) {}
}
