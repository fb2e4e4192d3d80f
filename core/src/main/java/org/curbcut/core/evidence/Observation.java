package org.curbcut.core.evidence;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The whole output of one tool call.
 *
 * @param summary what the tool did and saw, in a sentence or two
 * @param text long output that is not about single elements, such as markup
 * @param scope selectors of the subtrees that {@code text} or {@code images} show
 * @param images blobs of PNG screenshots
 * @param gap what the tool could not inspect; null when it finished
 * @param tabPresses by selector, how many presses of Tab from the top of the page first led there
 */
public record Observation(
    String summary,
    List<Item> items,
    @Nullable String text,
    List<String> scope,
    List<String> images,
    @Nullable String gap,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, Integer> tabPresses) {

  public Observation(
      String summary,
      List<Item> items,
      @Nullable String text,
      List<String> scope,
      List<String> images,
      @Nullable String gap) {
    this(summary, items, text, scope, images, gap, null);
  }

  /** A finished observation that consists of items. */
  public static Observation of(String summary, List<Item> items) {
    return new Observation(summary, items, null, List.of(), List.of(), null);
  }

  public Observation withGap(@Nullable String missing) {
    return new Observation(summary, items, text, scope, images, missing, tabPresses);
  }

  /** With this gap before any that it has. */
  public Observation withFirstGap(String missing) {
    return withGap(gap == null ? missing : missing + " " + gap);
  }

  public Observation withItems(List<Item> others) {
    return new Observation(summary, others, text, scope, images, gap, tabPresses);
  }

  public Observation withSummary(String other) {
    return new Observation(other, items, text, scope, images, gap, tabPresses);
  }

  public Observation withTabPresses(Map<String, Integer> presses) {
    return new Observation(summary, items, text, scope, images, gap, presses);
  }

  /** The items that bear on a criterion, each held to the basis of its check. */
  public Observation about(String criterion) {
    return withItems(
        items.stream()
            .filter(item -> item.bearsOn(criterion))
            .map(item -> Checks.withBasis(item, criterion))
            .toList());
  }

  public List<Item> items(Item.Kind kind) {
    return items.stream().filter(item -> item.kind() == kind).toList();
  }
}
