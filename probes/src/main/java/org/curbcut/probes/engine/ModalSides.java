package org.curbcut.probes.engine;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.Probe;

/** Explores a page; and if it opens with a modal dialog, closes that and explores it again. */
final class ModalSides {
  private ModalSides() {}

  /**
   * The probes' output, by name.
   *
   * @param begin loads the page, and is told whether to close the dialog
   * @param failures takes the failures, by probe
   */
  static Map<String, Observation> explore(
      Function<Boolean, Exploration> begin,
      List<Probe> probes,
      Map<String, RuntimeException> failures) {
    Map<String, Observation> front;
    Set<String> hidden;
    String dialog;
    try (Exploration exploration = begin.apply(false)) {
      exploration.run(probes);
      StateExaminer.addTo(exploration, probes, null);
      failures.putAll(exploration.failures());
      dialog = exploration.load().modal();
      front = exploration.outputs();
      if (dialog == null) {
        return front;
      }
      hidden =
          exploration.behindModal(
              front.values().stream()
                  .flatMap(seen -> seen.items().stream())
                  .map(item -> item.element().selector())
                  .distinct()
                  .toList());
    }
    try (Exploration exploration = begin.apply(true)) {
      if (exploration.load().modal() != null) {
        front.replaceAll(
            (probe, seen) ->
                seen.withFirstGap(
                    "The page opens a modal dialog that neither Escape nor its buttons closed, so"
                        + " what lies behind it was not inspected."));
        return front;
      }
      exploration.run(probes.stream().filter(probe -> front.containsKey(probe.name())).toList());
      StateExaminer.addTo(exploration, probes, dialog);
      failures.putAll(exploration.failures());
      Map<String, Observation> behind = exploration.outputs();
      behind.replaceAll((probe, seen) -> joined(requireNonNull(front.get(probe)), hidden, seen));
      return behind;
    }
  }

  private static Observation joined(Observation front, Set<String> hidden, Observation behind) {
    Map<List<Object>, Item> items = new LinkedHashMap<>();
    Stream.concat(
            front.items().stream().filter(item -> !hidden.contains(item.element().selector())),
            behind.items().stream())
        .forEach(
            i ->
                items.putIfAbsent(
                    List.of(
                        i.element().selector(),
                        i.check(),
                        i.kind(),
                        i.criteria(),
                        String.valueOf(i.state())),
                    i));
    return new Observation(
        behind.summary()
            + " The modal dialog that opens with the page was inspected first, then closed.",
        List.copyOf(items.values()),
        behind.text(),
        behind.scope(),
        behind.images(),
        behind.gap() == null ? front.gap() : behind.gap());
  }
}
