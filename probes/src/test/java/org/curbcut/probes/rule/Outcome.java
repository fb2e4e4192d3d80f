package org.curbcut.probes.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.criteria.Definitions;
import org.curbcut.core.evidence.Checks;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.evidence.PageState;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.probes.tool.TestInspector;

/** What a probe saw on a page. Elements go by the last step of their selectors. */
public record Outcome(Observation observation) {
  private static final String HEAD = "<!doctype html><html lang='en'><title>Trips</title><body>";
  private static final Map<String, Definition> DEFINITIONS = Definitions.builtIn();

  public static Outcome of(String probe, String body) {
    return new Outcome(declared(TestInspector.probe(probe, HEAD + body)));
  }

  /** What all of a criterion's probes saw of it, on a page with this body. */
  public static Outcome criterion(String id, String body) {
    return saved(id, TestPages.save(HEAD + body));
  }

  /** As above, on a page that {@link TestPages#save} has saved. */
  public static Outcome saved(String id, String snapshot) {
    List<Observation> all = new ArrayList<>();
    try (Inspection inspection = TestInspector.inspect(snapshot)) {
      for (String probe : DEFINITIONS.get(id).probes()) {
        all.add(declared(inspection.call(probe, Json.MAPPER.createObjectNode())).about(id));
      }
    }
    return new Outcome(
        Observation.of(
                all.stream().map(Observation::summary).collect(Collectors.joining(" ")),
                all.stream().flatMap(seen -> seen.items().stream()).toList())
            .withGap(
                all.stream()
                    .map(Observation::gap)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null)));
  }

  /** Each item comes from a check in its criterion's checks.json, whose basis allows its kind. */
  private static Observation declared(Observation seen) {
    for (Item item : seen.items()) {
      for (String id : item.kind() == Item.Kind.NOTE ? List.<String>of() : item.criteria()) {
        assertThat(Checks.basisOf(item, id).filter(basis -> basis.allows(item.kind())))
            .as("A basis in %s/checks.json that lets %s give a %s", id, item.check(), item.kind())
            .isPresent();
      }
    }
    return seen;
  }

  /** The violations and questions come from exactly these checks. */
  public Outcome by(String... checks) {
    assertThat(open().map(Item::check).distinct())
        .as(this::report)
        .containsExactlyInAnyOrder(checks);
    return this;
  }

  /** The violations and questions were seen in exactly these states, as they are described. */
  public Outcome in(String... states) {
    assertThat(
            open()
                .map(i -> (i.state() == null ? PageState.RESTING : i.state()).describe())
                .distinct())
        .as(this::report)
        .containsExactlyInAnyOrder(states);
    return this;
  }

  private Stream<Item> open() {
    return observation.items().stream()
        .filter(item -> item.kind() == Item.Kind.VIOLATION || item.kind() == Item.Kind.CANDIDATE);
  }

  /** Nothing on the page is subject to the criterion. */
  public void doesNotApply() {
    assertThat(isClean().named(Item.Kind.PASS)).as(this::report).isEmpty();
  }

  /** Exactly these are violations. */
  public Outcome fails(String... selectors) {
    assertThat(named(Item.Kind.VIOLATION)).as(this::report).containsExactlyInAnyOrder(selectors);
    return this;
  }

  public void failsAmongOthers(String selector) {
    assertThat(named(Item.Kind.VIOLATION)).as(this::report).contains(selector);
  }

  /** Exactly these need judgement, and nothing is a violation. */
  public Outcome asks(String... selectors) {
    assertThat(named(Item.Kind.CANDIDATE)).as(this::report).containsExactlyInAnyOrder(selectors);
    return fails();
  }

  public void passes(String... selectors) {
    assertThat(named(Item.Kind.PASS)).as(this::report).contains(selectors);
  }

  public Outcome isClean() {
    asks();
    assertThat(observation.gap()).isNull();
    return this;
  }

  private List<String> named(Item.Kind kind) {
    return observation.items(kind).stream()
        .map(item -> item.element().selector().replaceAll(".* >>> ", ""))
        .distinct()
        .toList();
  }

  private String report() {
    return observation.items().stream()
        .limit(12)
        .map(
            i ->
                "%s %s %s %s"
                    .formatted(i.kind(), i.element().selector(), i.messageInState(), i.facts()))
        .collect(Collectors.joining("\n", observation.summary() + "\n", ""));
  }
}
