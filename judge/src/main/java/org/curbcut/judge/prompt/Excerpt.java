package org.curbcut.judge.prompt;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Citations;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.jspecify.annotations.Nullable;

/**
 * One part of an observation, small enough to show a model. Violations and candidates come first.
 *
 * @param text the part as JSON
 * @param images the screenshots that go with it, in the order in which the text numbers them
 * @param decisive whether it holds a violation or a candidate, which a judge must read
 */
public record Excerpt(String text, List<String> images, boolean decisive) {
  static final int MAX_CHARACTERS = 12_000;
  static final int MAX_IMAGES = 20;

  /** Takes the place of the sentences with which the item before it ended too. */
  private static final String AS_BEFORE = "(As before.)";

  private static final int SHORTEST_REPEAT = 30;

  /**
   * Splits an observation into parts that together hold all of it, but only count its passes.
   *
   * @param withImages false for a model that takes text only
   */
  public static List<Excerpt> of(
      int step, String tool, Observation observation, boolean withImages) {
    List<Draft> drafts = new ArrayList<>(List.of(new Draft()));
    if (withImages) {
      drafts.get(0).images.addAll(observation.images());
    }
    List<Item> shown = shown(observation);
    Function<Item, String> selectors = Citations.selectorsOf(shown);
    for (Item item : shown) {
      String image = withImages && item.kind() == Item.Kind.CANDIDATE ? item.screenshot() : null;
      ObjectNode json = json(item, selectors.apply(item), last(drafts).message);
      if (!last(drafts).fits(json.toString().length(), image)) {
        drafts.add(new Draft());
        json = json(item, selectors.apply(item), "");
      }
      last(drafts).add(item, json, image);
    }
    String text = requireNonNullElse(observation.text(), "");
    for (int from = 0; from < text.length(); ) {
      int to = Math.min(text.length(), from + MAX_CHARACTERS);
      to -= to < text.length() && Character.isLowSurrogate(text.charAt(to)) ? 1 : 0;
      if (!last(drafts).fits(to - from, null) || from > 0) {
        drafts.add(new Draft());
      }
      last(drafts).body.put("text", text.substring(from, to));
      last(drafts).size += to - from;
      from = to;
    }
    return IntStream.range(0, drafts.size())
        .mapToObj(i -> finish(step, tool, observation, drafts, i, withImages))
        .toList();
  }

  /** The questions of one check stand together, so that their common words are given once. */
  private static List<Item> shown(Observation observation) {
    List<String> checks = observation.items().stream().map(Item::check).distinct().toList();
    return observation.items().stream()
        .filter(item -> item.kind() != Item.Kind.PASS)
        .sorted(
            Comparator.comparing(Item::kind)
                .thenComparingInt(
                    item -> item.kind() == Item.Kind.NOTE ? 0 : checks.indexOf(item.check())))
        .toList();
  }

  private static Excerpt finish(
      int step,
      String tool,
      Observation observation,
      List<Draft> drafts,
      int index,
      boolean withImages) {
    Draft draft = drafts.get(index);
    ObjectNode json = Json.MAPPER.createObjectNode().put("step", step).put("tool", tool);
    if (index == 0) {
      json.put("summary", observation.summary());
      int passes = observation.items(Item.Kind.PASS).size();
      if (passes > 0) {
        json.put("passes", passes);
      }
      if (observation.gap() != null) {
        json.put("not_inspected", observation.gap());
      }
      if (!withImages && !observation.images().isEmpty()) {
        json.put("images", "Not sent: this model is set up for text only.");
      }
    }
    json.setAll(draft.body);
    if (index + 1 < drafts.size()) {
      boolean decisive = drafts.get(index + 1).decisive;
      json.put(
          "more",
          "This is part %d of %d, and %s. read_more with step %d gives the next."
              .formatted(
                  index + 1,
                  drafts.size(),
                  decisive
                      ? "violations or candidates follow"
                      : "no violation or candidate follows",
                  step));
    }
    return new Excerpt(json.toString(), List.copyOf(draft.images), draft.decisive);
  }

  private static ObjectNode json(Item item, String selector, String before) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("kind", item.kind().name().toLowerCase(Locale.ROOT))
            .put("selector", selector);
    String html = item.element().html();
    // What follows the start tag of a whole page is no evidence about it.
    json.put("html", item.element().isWholePage() ? html.replaceFirst("(?s)>.*", ">") : html);
    json.put("observed", shortened(item.messageInState(), before));
    Map<String, Object> facts = new TreeMap<>(item.facts());
    facts.remove("crop");
    if (!facts.isEmpty()) {
      json.set("facts", Json.MAPPER.valueToTree(facts));
    }
    return json;
  }

  private static String shortened(String message, String before) {
    for (int from = 0; message.length() - from >= SHORTEST_REPEAT; from++) {
      boolean startsSentence =
          from == 0 || message.startsWith(". ", from - 2) || message.startsWith(": ", from - 2);
      // All of a message is left out only if it is the same, so that no state carries over.
      if (startsSentence
          && (from == 0 ? before.equals(message) : before.endsWith(message.substring(from)))) {
        return message.substring(0, from) + AS_BEFORE;
      }
    }
    return message;
  }

  private static Draft last(List<Draft> drafts) {
    return drafts.get(drafts.size() - 1);
  }

  private static final class Draft {
    final ObjectNode body = Json.MAPPER.createObjectNode();
    final List<String> images = new ArrayList<>();
    String message = "";
    int size;
    boolean decisive;

    boolean fits(int more, @Nullable String image) {
      boolean imageFits = image == null || images.contains(image) || images.size() < MAX_IMAGES;
      return size == 0 || (size + more <= MAX_CHARACTERS && imageFits);
    }

    void add(Item item, ObjectNode json, @Nullable String image) {
      if (image != null) {
        if (!images.contains(image)) {
          images.add(image);
        }
        json.put("image", images.indexOf(image) + 1);
      }
      body.withArrayProperty("items").add(json);
      size += json.toString().length();
      message = item.messageInState();
      decisive |= item.kind() == Item.Kind.VIOLATION || item.kind() == Item.Kind.CANDIDATE;
    }
  }
}
