package org.curbcut.worker.probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.curbcut.core.Resources;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.worker.browser.Frame;
import org.curbcut.worker.browser.Script;
import org.curbcut.worker.browser.Tab;

/** axe-core's rules for WCAG 2.0, 2.1 and 2.2 at levels A and AA, in every frame. */
final class AxeProbe implements ReadingProbe {
  private static final String BUNDLE = Resources.text(AxeProbe.class, "/axe.min.js");
  private static final Script SCRIPT = Script.of(AxeProbe.class, "axe.js").after(BUNDLE);

  static final String AXE_VERSION =
      Pattern.compile("axe v([\\d.]+)")
          .matcher(BUNDLE)
          .results()
          .findFirst()
          .orElseThrow()
          .group(1);

  @Override
  public String name() {
    return "axe";
  }

  @Override
  public String description() {
    return "Runs axe-core's WCAG A and AA rules. Reports violations, elements that a rule could not"
        + " decide, and passes. Its rules cover only a part of each criterion.";
  }

  @Override
  public int version() {
    return 1;
  }

  @Override
  public Observation run(Tab tab) {
    List<Frame> frames = tab.frames();
    List<JsonNode> partials = new ArrayList<>();
    runFrom(frames.get(0), NullNode.getInstance(), frames, partials);
    List<Item> items = new ArrayList<>();
    tab.call(SCRIPT, "finish", partials).forEach(result -> items.add(Items.of(result)));
    Observation observation = Observation.of("", items);
    long skipped = partials.stream().filter(JsonNode::isNull).count();
    String summary =
        "axe-core %s ran its WCAG A and AA rules. Over all criteria: %d failed, %d undecided."
            .formatted(
                AXE_VERSION,
                observation.items(Item.Kind.VIOLATION).size(),
                observation.items(Item.Kind.CANDIDATE).size());
    return Observation.of(
        skipped == 0 ? summary : summary + " Frames that it could not enter: " + skipped + ".",
        items);
  }

  /** axe wants one result for each frame, depth first, and null for a frame that was not run. */
  private static void runFrom(
      Frame frame, JsonNode context, List<Frame> frames, List<JsonNode> partials) {
    JsonNode run = frame.call(SCRIPT, "runPartial", context);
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
