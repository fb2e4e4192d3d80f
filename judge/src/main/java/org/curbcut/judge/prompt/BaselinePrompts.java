package org.curbcut.judge.prompt;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.run.Agent;
import org.jspecify.annotations.Nullable;

/** The prompts of the methods that have no skills: the vision models and the outside agents. */
public final class BaselinePrompts {
  private BaselinePrompts() {}

  public static String system() {
    return template("view.md");
  }

  public static String page(Observation view) {
    return view.summary()
        + (view.gap() == null ? "" : " Not shown: " + view.gap())
        + "\n\n"
        + Json.compact(Map.of("accessibility_tree", requireNonNullElse(view.text(), "")));
  }

  /** {@code view} gives the cues; null for none. */
  public static String group(List<Criterion> criteria, @Nullable Observation view) {
    String lines =
        criteria.stream()
            .map(
                c ->
                    name(c)
                        + (view == null || cues(view, c).isEmpty()
                            ? ""
                            : " (counted in the markup: " + cues(view, c) + ")"))
            .collect(Collectors.joining("\n"));
    return template("group.md").formatted(lines);
  }

  /** The requirement is the paragraph that opens the criterion's skill. */
  public static String criterion(Criterion criterion, Definition definition, Observation view) {
    String requirement =
        definition
            .skill()
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .findFirst()
            .orElse("");
    String cues = cues(view, criterion);
    return template("criterion.md")
        .formatted(name(criterion), requirement, cues.isEmpty() ? "nothing." : cues);
  }

  /** {@code page} is the saved page's path from the agent's folder. */
  public static String agent(Agent.Request request, String page) {
    String criteria =
        request == Agent.Request.BRIEF
            ? ""
            : Catalog.current().stream()
                .map(BaselinePrompts::name)
                .collect(Collectors.joining("\n", "\n\nCheck each of these criteria:\n\n", ""));
    return template("agent.md").formatted(page, criteria);
  }

  private static String cues(Observation view, Criterion criterion) {
    return view.about(criterion.id()).items().stream()
        .map(Item::message)
        .collect(Collectors.joining(" "));
  }

  private static String name(Criterion criterion) {
    return criterion.id() + " " + criterion.name();
  }

  private static String template(String name) {
    return Resources.text(BaselinePrompts.class, name).strip();
  }
}
