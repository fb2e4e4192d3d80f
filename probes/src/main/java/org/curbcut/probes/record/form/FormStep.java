package org.curbcut.probes.record.form;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.PageState;
import org.jspecify.annotations.Nullable;

/**
 * Fields that are sent together: a form, one step of it, or loose fields with their button. Only
 * two steps of a kind are tried; the others are just read.
 *
 * @param path what brought it on show
 * @param follows the place in the visit of the step whose sending led to it
 * @param search whether the markup declares its one typed field to be for searching
 * @param text the visible text in and just before it, when first seen
 * @param button whether a button sends it
 * @param sending null if it was not sent
 * @param pasting null if it takes no secret
 */
public record FormStep(
    Element root,
    List<PageState.Step> path,
    @Nullable Integer follows,
    String text,
    boolean search,
    boolean signIn,
    boolean button,
    List<FormField> fields,
    List<Complaint> complaints,
    List<SettingChange> changes,
    @Nullable Sending sending,
    @Nullable Pasting pasting) {

  public FormField field(int index) {
    return fields.get(index);
  }

  /** The fields that a visitor can type in. */
  public List<FormField> typed() {
    return fields.stream().filter(field -> field.typed() && !field.readOnly()).toList();
  }

  /** Whether it is a search, or a lone field that is sent with GET, which changes nothing. */
  public boolean isQuery() {
    return search
        || (fields.size() == 1
            && sending != null
            && sending.isPlainGet()
            && fields.stream()
                .noneMatch(field -> field.required() || field.type().equals("password")));
  }

  /** Whether nothing came of sending it, and it is a lone field or is in no form. */
  public boolean isInert() {
    return sending != null
        && (!sending.form() || fields.size() == 1)
        && fields.stream().noneMatch(FormField::required)
        && sending.submissions().stream()
            .allMatch(tried -> tried.result() == Sending.Result.SILENT && tried.erased().isEmpty());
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
}
