package org.curbcut.probes.tool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.Camera;
import org.curbcut.browser.TestPages;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Location;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.store.Blobs;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolsTest {
  private static final String SHOP =
      """
      <!doctype html><html lang=en><title>Shop</title>
      <style>#tip{display:none} #help:hover+#tip{display:block} .new::before{content:"New"}</style>
      <!-- a note for developers -->
      <main>
        <h1 class=new style="color:#123456">Kettles</h1>
        <button id=menu aria-expanded=false
          onclick="list.hidden=false;this.ariaExpanded=true">Sizes</button>
        <ul id=list hidden><li>Small<li>Large</ul>
        <form><label>Town <input id=town name=id></label><input name=children hidden></form>
        <div><span id=help>?</span><p id=tip>Ask us</p></div>
        <a id=away href="https://example.invalid/next">Next</a>
        <iframe title=Pay srcdoc="<button onclick='this.textContent=`Paid`'>Pay</button>"></iframe>
        <div id=host><template shadowrootmode=closed><button>Inner</button></template></div>
      </main>
      <footer style="margin-top:2000px;height:40px;background:#f00"><p>Imprint</footer>
      <script>document.addEventListener("keydown", function shortcuts() {}); onresize = () => 1</script>
      """;

  private final Inspection page = TestInspector.inspect(TestPages.save(SHOP));

  @AfterEach
  void close() {
    page.close();
  }

  private Observation call(String tool, Map<String, ?> arguments) {
    return page.call(tool, Json.MAPPER.valueToTree(arguments));
  }

  private Observation on(String tool, String selector) {
    return call(tool, Map.of("selector", selector));
  }

  private static List<String> notes(Observation seen, String check) {
    return seen.items().stream()
        .filter(item -> item.check().equals(check))
        .map(item -> item.element().selector() + ": " + item.message())
        .toList();
  }

  private static java.awt.image.BufferedImage image(String blob) {
    return Camera.decode(new Blobs(TestPages.store()).get(blob));
  }

  @Test
  void queriesRoleNameStateAndBoxThroughFramesAndShadowRoots() {
    Item menu = on("query_elements", "button").items().get(0);
    assertThat(menu.message()).isEqualTo("button \"Sizes\"");
    assertThat(menu.facts()).containsEntry("visible", true).containsKey("box");
    assertThat(menu.facts().get("state")).asString().contains("expanded=false");

    assertThat(on("query_elements", "main > * >>> button").items())
        .extracting(Item::message)
        .containsExactlyInAnyOrder("button \"Pay\"", "button \"Inner\"");
    assertThat(on("query_elements", "video").items()).isEmpty();
  }

  @Test
  void everyExactSelectorFindsItsElementAlone() {
    List<Item> all = on("query_elements", "*").items();

    assertThat(all).hasSizeGreaterThan(20);
    for (Item item : all) {
      assertThat(on("query_elements", item.element().selector()).items())
          .extracting(Item::element)
          .containsExactly(item.element());
    }
  }

  @Test
  void givesMarkupAndTreeOfThePageOrOfAPart() {
    assertThat(call("get_dom", Map.of()).text())
        .contains(
            "<h1 class=\"new\"", "<button>Inner</button>", "inside the frame", ">Pay</button>")
        .doesNotContain("shortcuts", "developers");
    assertThat(on("get_dom", "footer").text()).contains("Imprint").doesNotContain("Pay");

    assertThat(call("get_accessibility_tree", Map.of()).text())
        .containsSubsequence(
            "\"Shop\"", "heading", "textbox \"Town\"", "button \"Pay\"", "\"Inner\"")
        .doesNotContain("Small");
    assertThat(on("get_accessibility_tree", "footer").text())
        .startsWith("contentinfo @ body > footer")
        .contains("text \"Imprint\"")
        .doesNotContain("Town");
  }

  @Test
  void givesStylesAndListeners() {
    assertThat(
            call("get_computed_style", Map.of("selector", "h1", "properties", List.of("color")))
                .items()
                .get(0)
                .facts())
        .containsEntry("color", "rgb(18, 52, 86)")
        .containsEntry("::before content", "\"New\"");

    Item menu = on("get_event_listeners", "#menu").items().get(0);
    assertThat(menu.facts())
        .containsEntry("on document", "keydown")
        .containsEntry("on window", "resize");
    assertThat(menu.facts().get("click")).asString().contains("list.hidden");
    assertThat(on("get_event_listeners", "iframe >>> button").items().get(0).message())
        .isEqualTo("Listens for click.");
  }

  @Test
  void screenshotsShowThePageInTilesAndElementsBelowTheFold() {
    Observation whole = call("screenshot", Map.of());
    assertThat(whole.images()).hasSize(2);
    assertThat(image(whole.images().get(0)).getWidth()).isEqualTo(1280);
    assertThat(whole.gap()).isNull();

    var footer = image(on("screenshot", "footer").images().get(0));
    assertThat(footer.getRGB(600, footer.getHeight() / 2)).isEqualTo(0xffff0000);
    assertThat(on("screenshot", "#list").images()).isEmpty();
    assertThat(page.crop(new Element("#list", ""))).isEmpty();
    assertThat(page.crop(new Element("#gone", ""))).isEmpty();
    assertThat(page.crop(new Element("#menu", ""))).isPresent();
  }

  @Test
  void actionsReportFocusAndChangesAndKeepTheirEffectUntilReset() {
    Observation pressed = call("press_keys", Map.of("keys", List.of("tab", "Return", "Tab")));
    assertThat(notes(pressed, "focus"))
        .startsWith("#menu: Has focus after key 1 (Tab): button \"Sizes\".")
        .endsWith("#town: Has focus now: textbox \"Town\".");
    assertThat(notes(pressed, "change"))
        .containsExactly(
            "#menu: aria-expanded went from \"false\" to \"true\".",
            "#list: Appeared, with the text \"SmallLarge\".");

    assertThat(notes(call("type_text", Map.of("text", "Łódź")), "change"))
        .containsExactly("#town: value went from \"\" to \"Łódź\".");
    Observation hovered = on("hover", "#help");
    assertThat(notes(hovered, "change"))
        .as(hovered.summary())
        .singleElement()
        .asString()
        .contains("Ask us");
    assertThat(on("click", "iframe >>> button").items())
        .extracting(Item::check, Item::message)
        .contains(tuple("change", "text went from \"Pay\" to \"Paid\"."));
    assertThat(on("focus", "#host >>> button").summary()).contains("Focus is on #host >>> ");
    assertThat(on("focus", "h1").summary()).contains("did not take");
    assertThat(on("click", "#away").summary()).contains("example.invalid/next and was held back");

    call("reset_page", Map.of());
    assertThat(on("click", "#list").summary()).contains("cannot reach");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run_script         | {}                                       | The tools are: query_elements
          click              | {}                                       | click needs 'selector'
          click              | {"selector": 3}                          | must be a string
          click              | {"element": "a"}                         | click takes: selector
          click              | ["a"]                                    | must be a JSON object
          click              | {"selector": "#nothing"}                 | No element matches
          query_elements     | {"selector": "a:contains(x)"}            | not a valid CSS selector
          query_elements     | {"selector": "iframe >>>"}               | not a valid CSS selector
          get_computed_style | {"selector": "a", "properties": "colour"} | Not CSS properties
          press_keys         | {"keys": ["Tabulator"]}                  | is not a key
          press_keys         | {"keys": ["Tab+Tab"]}                    | one by one
          type_text          | {"text": "a"}                            | No element has focus
          axe                | {"selector": "a"}                        | takes no arguments
          """)
  void refusesWithAWayToMendTheCall(String tool, String arguments, String advice)
      throws IOException {
    JsonNode given = Json.MAPPER.readTree(arguments);

    assertThatThrownBy(() -> page.call(tool, given))
        .isInstanceOf(ToolRefusal.class)
        .hasMessageContaining(advice);
  }

  @Test
  void readsKeysAsModelsWriteThem() {
    assertThat(KeyNames.parse(List.of("Tab, shift + tab esc", " ", "ctrl++", ",", "f6")))
        .containsExactly("Tab", "Shift+Tab", "Escape", "Space", "Control++", ",", "F6");
  }

  @Test
  void locatesByItemOrScopeAndNothingElse() {
    Observation buttons = on("query_elements", "button");
    Observation main = on("get_dom", "main");

    assertThat(page.locate("main > button", buttons))
        .isEqualTo(new Location.Covered(buttons.items().get(0).element(), buttons.items().get(0)));
    assertThat(page.locate("h1", buttons)).isInstanceOf(Location.Uncovered.class);
    assertThat(page.locate("iframe >>> button", main)).isInstanceOf(Location.Covered.class);
    assertThat(page.locate("footer p", main)).isInstanceOf(Location.Uncovered.class);
    assertThat(page.locate("#invented", main)).isInstanceOf(Location.Missing.class);
    assertThat(page.locate("<p>", main)).isInstanceOf(Location.Missing.class);
  }

  @Test
  void saysSoWhenOutputIsCut() {
    String html = ("<p>" + "word ".repeat(100)).repeat(600);
    try (Inspection big = TestInspector.inspect(TestPages.save(html))) {
      Observation matches =
          big.call("query_elements", Json.MAPPER.valueToTree(Map.of("selector", "p")));
      assertThat(matches.items()).hasSize(500);
      assertThat(matches.gap()).contains("first 500");
      for (String tool : List.of("get_dom", "get_accessibility_tree", "screenshot")) {
        assertThat(big.call(tool, Json.MAPPER.createObjectNode()).gap()).contains("the rest");
      }
    }
  }

  @Test
  void theManualListsEveryTool() throws IOException {
    String manual = Files.readString(Prerequisites.checkout().resolve("docs/browser.md"));

    assertThat(TestInspector.inspector().tools())
        .filteredOn(tool -> !tool.probe())
        .isNotEmpty()
        .allSatisfy(tool -> assertThat(manual).contains("`" + tool.name() + "`"));
  }
}
