package org.curbcut.core.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class CitationsTest {
  private static Item item(Item.Kind kind, String selector, Map<String, Object> facts) {
    return new Item(kind, new Element(selector, "<p>"), List.of(), "check", "M", null, facts, null);
  }

  private static PageState after(String label) {
    return PageState.RESTING.then(new PageState.Step(PageState.Action.CLICK, "#" + label, label));
  }

  @Test
  void anElementThatAQuestionListsAtAnyDepthCitesThatQuestionAndNotItsOwnPass() {
    Item question =
        item(
            Item.Kind.CANDIDATE,
            "nav",
            Map.of(
                "groups",
                List.of(Map.of("links", List.of(Map.of("selector", "#more", "name", "#other"))))));
    List<Item> items = List.of(item(Item.Kind.PASS, "#more", Map.of()), question);
    assertThat(Citations.find("#more", items))
        .contains(new Location.Covered(new Element("#more", ""), question));
    assertThat(Citations.find("#other", items)).isEmpty();
  }

  @Test
  void elementsThatStatesHaveInOnePlaceAreToldApart() {
    Item resting = item(Item.Kind.CANDIDATE, "#ok", Map.of());
    List<Item> items =
        List.of(resting.seenIn(after("cart")), resting.seenIn(after("help")), resting);
    Function<Item, String> selectors = Citations.selectorsOf(items);
    assertThat(items)
        .allSatisfy(
            item ->
                assertThat(Citations.find(selectors.apply(item), items))
                    .contains(new Location.Covered(item.element(), item)));
    assertThat(Citations.selectorsOf(items.subList(0, 1)).apply(items.get(0))).isEqualTo("#ok");
  }
}
