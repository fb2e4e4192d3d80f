package org.curbcut.probes.rule;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.Content;

/** axe-core's rules for WCAG 2.0, 2.1 and 2.2 at levels A and AA, in every frame. */
public final class AxeProbe implements ReadingProbe {
  private static final String BUNDLE = "/axe.min.js";
  private static final Script PLAIN = Script.of(AxeProbe.class, "rule/plain-markup");

  public static final String AXE_VERSION =
      Pattern.compile("axe v([\\d.]+)")
          .matcher(Script.text(BUNDLE))
          .results()
          .findFirst()
          .orElseThrow()
          .group(1);

  /** The rules that probes of our own do not repeat, with Chromium's tree outranking them. */
  public static final AxeProbe MARKUP =
      new AxeProbe(
          "axe_markup",
          "rules for ARIA, lists, tables and scrolling regions",
          "rule/axe-markup",
          Reach.states(Content.MARKUP));

  private final String name;
  private final String rules;
  private final Script script;
  private final Reach reach;

  /** The plain baseline. */
  public AxeProbe() {
    this("axe", "WCAG A and AA rules", "rule/axe", Reach.RESTING);
  }

  private AxeProbe(String name, String rules, String module, Reach reach) {
    this.name = name;
    this.rules = rules;
    this.script = Script.of(AxeProbe.class, module).after(BUNDLE);
    this.reach = reach;
  }

  @Override
  public Reach reach() {
    return reach;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return "Runs axe-core's "
        + rules
        + ". Reports violations, elements that a rule could not"
        + " decide, and passes. Its rules cover only a part of each criterion.";
  }

  @Override
  public Observation run(Tab tab) {
    if (!reach.equals(Reach.RESTING)) {
      if (tab.callEverywhere(PLAIN, "isPlain").stream().allMatch(JsonNode::asBoolean)) {
        return Observation.of("", List.of());
      }
      tab.shareAccessibility();
      if (tab.call(script, "isScoped").asBoolean()) {
        return Observation.of("", Items.of(tab.callEverywhere(script, "inspectScope")));
      }
    }
    List<Frame> frames = tab.frames();
    List<JsonNode> partials = new ArrayList<>();
    runFrom(frames.get(0), NullNode.getInstance(), frames, partials);
    List<Item> items = new ArrayList<>();
    tab.call(script, "finish", partials).forEach(result -> items.add(Items.of(result)));
    Observation observation = Observation.of("", items);
    long skipped = partials.stream().filter(JsonNode::isNull).count();
    String summary =
        "axe-core %s ran its %s. Over all criteria: %d failed, %d undecided."
            .formatted(
                AXE_VERSION,
                rules,
                observation.items(Item.Kind.VIOLATION).size(),
                observation.items(Item.Kind.CANDIDATE).size());
    return Observation.of(
        skipped == 0 ? summary : summary + " Frames that it could not enter: " + skipped + ".",
        items);
  }

  /** axe wants one result for each frame, depth first, and null for a frame that was not run. */
  private void runFrom(Frame frame, JsonNode context, List<Frame> frames, List<JsonNode> partials) {
    JsonNode run = frame.call(script, "runPartial", context);
    partials.add(run.path("partial"));
    for (JsonNode child : run.path("frames")) {
      frames.stream()
          .filter(candidate -> candidate.owner().equals(child.path("owner").asText()))
          .findFirst()
          .ifPresentOrElse(
              inner -> runFrom(inner, child.path("context"), frames, partials),
              () -> partials.add(NullNode.getInstance()));
    }
  }
}
