package org.curbcut.probes.record.form;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * A field as it was when first seen, before any input.
 *
 * @param group its {@code name} attribute
 * @param typed whether it takes typed text, as opposed to a choice
 * @param label the visible text that the markup ties to it
 * @param name the best words for it, visible or not
 * @param section the legend or heading that it comes under
 * @param hint all that the page says at the field
 * @param purpose what it asks for, as its words and markup suggest, such as {@code email}; empty if
 *     unknown
 * @param leadIn the prose just before it
 * @param filled whether it held typed text
 * @param looksFaulted whether its colour or class is that of an error
 * @param parts the fields on its line, if it is narrow and has no label
 * @param surroundings null if its label has a letter or digit
 * @param lead for the first radio button of a group
 */
public record FormField(
    Element element,
    String type,
    String group,
    boolean typed,
    String label,
    String name,
    String section,
    String hint,
    String leadIn,
    String purpose,
    String autocomplete,
    boolean filled,
    boolean looksFaulted,
    boolean required,
    String placeholder,
    String title,
    int maxLength,
    boolean readOnly,
    String pattern,
    List<Integer> parts,
    @Nullable Surroundings surroundings,
    @Nullable Lead lead) {

  public boolean isTickBox() {
    return type.equals("radio") || type.equals("checkbox");
  }

  /** Whether its purpose is one of these. */
  public boolean asksFor(String... purposes) {
    return List.of(purposes).contains(purpose);
  }

  /**
   * What stands around a field that has no label.
   *
   * @param floatingLabel whether a label appears once it is filled in
   * @param named whether the markup gives it a name
   * @param inRow whether it is in a label, list item or table row
   * @param option what it shows, if it is a list
   */
  public record Surroundings(
      boolean floatingLabel,
      boolean icon,
      boolean tableHeaders,
      boolean named,
      String legend,
      boolean inRow,
      @Nullable String option,
      @Nullable Beside beside) {}

  /** Visible text that stands where a label would. The holder is its element's selector. */
  public record Beside(
      String holder, String text, boolean heading, boolean inLabel, boolean echoesPlaceholder) {}

  /** What visibly comes before a group of options. */
  public enum Lead {
    TEXT,
    /** They are in a cell of a table. */
    TABLE,
    /** The page's main heading. */
    TITLE,
    NOTHING
  }
}
