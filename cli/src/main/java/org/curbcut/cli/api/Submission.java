package org.curbcut.cli.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.curbcut.core.run.Brief;
import org.jspecify.annotations.Nullable;

/**
 * A run as it is submitted. Nothing in it names a file or an address of the server.
 *
 * @param key makes the submission safe to repeat: the same key gives the same run
 * @param source what listings call the input
 * @param assets the blobs that pages given as {@code html} or {@code blob} may load, by path
 * @param criteria for the pages that name none
 * @param brief in place of methods, models, repeats and budget: all that {@code --sweep} can say
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record Submission(
    @Nullable String key,
    @Nullable String source,
    List<Page> pages,
    Map<String, String> assets,
    List<String> criteria,
    List<String> methods,
    List<String> models,
    @Nullable Integer repeats,
    @Nullable BigDecimal budgetUsd,
    @Nullable Brief brief,
    boolean failOnViolation) {

  Submission {
    pages = requireNonNullElse(pages, List.of());
    assets = requireNonNullElse(assets, Map.of());
    criteria = requireNonNullElse(criteria, List.of());
    methods = requireNonNullElse(methods, List.of());
    models = requireNonNullElse(models, List.of());
  }

  /**
   * One page, given in exactly one of three ways.
   *
   * @param name its path among the assets, and what the results call it
   * @param blob the hash of its uploaded bytes
   * @param snapshot the hash of an uploaded record that says where it and its assets are
   */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record Page(
      @Nullable String name,
      @Nullable String html,
      @Nullable String blob,
      @Nullable String snapshot,
      @Nullable String site,
      List<String> criteria,
      List<Label> labels) {
    Page {
      criteria = requireNonNullElse(criteria, List.of());
      labels = requireNonNullElse(labels, List.of());
    }
  }

  /** Whether the page violates a criterion, with the label file's other columns. */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record Label(
      @Nullable String criterion, @Nullable Boolean violated, Map<String, String> columns) {
    Label {
      columns = requireNonNullElse(columns, Map.of());
    }
  }
}
