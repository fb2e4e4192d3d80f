package org.curbcut.judge.prompt;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.curbcut.core.Json;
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

  /** Passes fill a first part only up to this size, since they seldom change a verdict. */
  private static final int ROOM_FOR_PASSES = 3_000;

  /**
   * Splits an observation into parts that together hold all of it.
   *
   * @param withImages false for a model that takes text only
   */
  public static List<Excerpt> of(
      int step, String tool, Observation observation, boolean withImages) {
    List<Draft> drafts = new ArrayList<>(List.of(new Draft()));
    if (withImages) {
      drafts.get(0).images.addAll(observation.images());
    }
    for (Item item :
        observation.items().stream().sorted(Comparator.comparing(Item::kind)).toList()) {
      String image = withImages && item.kind() == Item.Kind.CANDIDATE ? item.screenshot() : null;
      ObjectNode json = json(item);
      int size = json.toString().length();
      int room =
          item.kind() == Item.Kind.PASS && drafts.size() == 1 ? ROOM_FOR_PASSES : MAX_CHARACTERS;
      if (!last(drafts).fits(size, room, image)) {
        drafts.add(new Draft());
      }
      last(drafts).add(item, json, size, image);
    }
    String text = requireNonNullElse(observation.text(), "");
    for (int from = 0; from < text.length(); ) {
      int to = Math.min(text.length(), from + MAX_CHARACTERS);
      to -= to < text.length() && Character.isLowSurrogate(text.charAt(to)) ? 1 : 0;
      if (!last(drafts).fits(to - from, MAX_CHARACTERS, null) || from > 0) {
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

  private static ObjectNode json(Item item) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("kind", item.kind().name().toLowerCase(Locale.ROOT))
            .put("selector", item.element().selector())
            .put("html", item.element().html())
            .put("observed", item.message());
    if (!item.facts().isEmpty()) {
      json.set("facts", Json.MAPPER.valueToTree(new TreeMap<>(item.facts())));
    }
    return json;
  }

  private static Draft last(List<Draft> drafts) {
    return drafts.get(drafts.size() - 1);
  }

  private static final class Draft {
    final ObjectNode body = Json.MAPPER.createObjectNode();
    final List<String> images = new ArrayList<>();
    int size;
    boolean decisive;

    boolean fits(int more, int room, @Nullable String image) {
      boolean imageFits = image == null || images.contains(image) || images.size() < MAX_IMAGES;
      return size == 0 || (size + more <= room && imageFits);
    }

    void add(Item item, ObjectNode json, int length, @Nullable String image) {
      if (image != null) {
        if (!images.contains(image)) {
          images.add(image);
        }
        json.put("image", images.indexOf(image) + 1);
      }
      body.withArrayProperty("items").add(json);
      size += length;
      decisive |= item.kind() == Item.Kind.VIOLATION || item.kind() == Item.Kind.CANDIDATE;
    }
  }
}
