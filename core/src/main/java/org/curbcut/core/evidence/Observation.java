package org.curbcut.core.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The whole output of one tool call.
 *
 * @param summary what the tool did and saw, in a sentence or two
 * @param text long output that is not about single elements, such as markup
 * @param scope selectors of the subtrees that {@code text} or {@code images} show
 * @param images blobs of PNG screenshots
 * @param gap what the tool could not inspect; null when it finished
 */
public record Observation(
    String summary,
    List<Item> items,
    @Nullable String text,
    List<String> scope,
    List<String> images,
    @Nullable String gap) {

  /** A finished observation that consists of items. */
  public static Observation of(String summary, List<Item> items) {
    return new Observation(summary, items, null, List.of(), List.of(), null);
  }

  public Observation withGap(@Nullable String missing) {
    return new Observation(summary, items, text, scope, images, missing);
  }

  public Observation withItems(List<Item> others) {
    return new Observation(summary, others, text, scope, images, gap);
  }

  /** This observation less the items that are about other criteria. */
  public Observation about(String criterion) {
    return withItems(items.stream().filter(item -> item.bearsOn(criterion)).toList());
  }

  public List<Item> items(Item.Kind kind) {
    return items.stream().filter(item -> item.kind() == kind).toList();
  }
}
