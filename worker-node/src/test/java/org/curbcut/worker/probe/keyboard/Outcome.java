package org.curbcut.worker.probe.keyboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.worker.TestPages;

/** What a probe saw on a page. Elements go by the last step of their selectors. */
record Outcome(Observation observation) {
  static Outcome of(String probe, String body) {
    return new Outcome(
        TestPages.probe(probe, "<!doctype html><html lang='en'><title>Trips</title><body>" + body));
  }

  /** Exactly these are violations. */
  Outcome fails(String... selectors) {
    assertThat(named(Item.Kind.VIOLATION)).as(this::report).containsExactlyInAnyOrder(selectors);
    return this;
  }

  /** Exactly these need judgement, and nothing is a violation. */
  void asks(String... selectors) {
    assertThat(named(Item.Kind.CANDIDATE)).as(this::report).containsExactlyInAnyOrder(selectors);
    fails();
  }

  void passes(String... selectors) {
    assertThat(named(Item.Kind.PASS)).as(this::report).contains(selectors);
  }

  Outcome isClean() {
    asks();
    assertThat(observation.gap()).isNull();
    return this;
  }

  private List<String> named(Item.Kind kind) {
    return observation.items(kind).stream()
        .map(item -> item.element().selector().replaceAll(".* >>> ", ""))
        .toList();
  }

  private String report() {
    return observation.items().stream()
        .limit(12)
        .map(i -> "%s %s %s %s".formatted(i.kind(), i.element().selector(), i.message(), i.facts()))
        .collect(Collectors.joining("\n", observation.summary() + "\n", ""));
  }
}
