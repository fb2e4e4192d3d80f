package org.curbcut.worker;

import java.time.Duration;
import java.util.List;
import org.curbcut.core.message.Task;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.judge.method.Methods;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.probes.inspect.Inspector;

/** Has a page explored once, for all that will be asked of it. */
public final class Preparation {
  private Preparation() {}

  /**
   * Explores a page before its first task has come, which then waits for this and finds it done.
   */
  public static void exploreAhead(
      Inspector inspector, RunStore run, int pass, String snapshot, List<String> criteria) {
    Brief brief = run.brief();
    try (Inspection inspection = open(inspector, run.id(), pass, brief, snapshot)) {
      inspection.prepare(probes(brief, brief.conditions(), criteria));
    }
  }

  static Inspection open(Inspector inspector, String run, int pass, Brief brief, String snapshot) {
    return inspector.open(
        snapshot, run + "/" + pass, Duration.ofSeconds(brief.limits().pageSeconds()));
  }

  /** The first task of a page prepares for all the page's criteria and conditions. */
  static List<String> probes(Brief brief, Task task) {
    return task.exploreFor().isEmpty()
        ? probes(brief, List.of(brief.condition(task.condition())), task.criteria())
        : probes(brief, brief.conditions(), task.exploreFor());
  }

  private static List<String> probes(
      Brief brief, List<Condition> conditions, List<String> criteria) {
    return conditions.stream()
        .flatMap(
            condition ->
                criteria.stream().flatMap(c -> Methods.probesOf(brief, condition, c).stream()))
        .toList();
  }
}
