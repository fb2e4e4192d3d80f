package org.curbcut.core.verdict;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.curbcut.core.Json;
import org.curbcut.core.row.Finding;
import org.curbcut.core.row.Verdict;
import org.jspecify.annotations.Nullable;

/** The violations that one reply reports for a whole page. Nothing in it has been checked. */
public record PageAudit(List<Violation> violations) {
  public static final String TOOL = "report_violations";

  private static final Pattern NUMBER =
      Pattern.compile("(?<![\\d.])\\d\\.\\d\\.\\d{1,2}(?!\\.?\\d)");

  /** {@code selector} is empty if none was given. */
  public record Violation(String criterion, String description, String selector) {}

  /** The JSON schema of the tool's arguments. */
  public static JsonNode schema() {
    return Json.resource(PageAudit.class, "report_violations.json");
  }

  /**
   * Reads an object with a list of {@code violations}.
   *
   * @throws Objection if it has none, or one names no criterion: to drop that would be a false pass
   */
  public static PageAudit parse(JsonNode reply) throws Objection {
    if (!reply.path("violations").isArray()) {
      throw new Objection("it has no list of violations.");
    }
    List<Violation> violations = new ArrayList<>();
    for (JsonNode entry : reply.path("violations")) {
      String named = entry.isTextual() ? entry.asText() : entry.path("criterion").asText("");
      List<String> criteria = NUMBER.matcher(named).results().map(MatchResult::group).toList();
      if (criteria.isEmpty()) {
        throw new Objection("one of its violations names no criterion.");
      }
      for (String criterion : criteria) {
        violations.add(
            new Violation(
                criterion,
                entry.path("description").asText("").strip(),
                entry.path("selector").asText("").strip()));
      }
    }
    return new PageAudit(violations);
  }

  /**
   * True if the criterion is reported, and else false.
   *
   * @param gap what the author was not shown, which rules out false; null if it saw the whole page
   */
  public Verdict verdict(String criterion, @Nullable String gap) {
    List<Finding> findings =
        violations.stream()
            .filter(violation -> violation.criterion().equals(criterion))
            .map(
                violation ->
                    Finding.unchecked(
                        violation.selector(), violation.description(), null, List.of()))
            .toList();
    if (!findings.isEmpty()) {
      String first = requireNonNullElse(findings.get(0).reading(), "");
      return Verdict.violated(
          Verdict.Source.MODEL, first.isEmpty() ? "Reported, with no reason." : first, findings);
    }
    String summary = "The reply does not report this criterion.";
    return gap == null
        ? Verdict.passed(Verdict.Source.MEASUREMENT, summary, null)
        : Verdict.undetermined(Verdict.Source.MEASUREMENT, summary, gap);
  }
}
