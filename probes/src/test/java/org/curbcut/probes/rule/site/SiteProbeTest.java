package org.curbcut.probes.rule.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.curbcut.browser.InspectionException;
import org.curbcut.browser.Tab;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.row.Failure;
import org.curbcut.core.store.Blobs;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.probes.rule.Outcome;
import org.curbcut.probes.rule.Peers;
import org.curbcut.probes.rule.SiteSurveys;
import org.curbcut.probes.tool.TestInspector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SiteProbeTest {
  private static final String SEARCH =
      "<form role=search action=/find><input name=w aria-label=Words><button"
          + " id=go>%s</button></form>";

  /** Each letter is a link to the page of that name. */
  private static String links(String letters) {
    return letters
        .chars()
        .mapToObj(c -> "<a href=%c.html>Topic%s</a> ".formatted(c, Character.toString(c).repeat(2)))
        .collect(Collectors.joining());
  }

  private static String nav(String letters) {
    return "<nav id=menu>" + links(letters) + "</nav>";
  }

  private static String main(String heading) {
    return "<main><h1>" + heading + "</h1></main>";
  }

  /** The first of a site's pages, which are called a.html, b.html and so on. */
  private static Outcome first(String criterion, String... bodies) {
    Map<String, String> pages = new HashMap<>();
    for (int i = 0; i < bodies.length; i++) {
      pages.put(
          (char) ('a' + i) + ".html",
          "<!doctype html><html lang=en>" + bodies[i] + "<title>Page " + i + "</title>");
    }
    return Outcome.saved(criterion, TestPages.saveSite(pages).get("a.html"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.2.3", "3.2.4", "3.2.6"})
  void aSinglePageOfASiteLeavesAGap(String criterion) {
    assertThat(Outcome.criterion(criterion, nav("abc")).asks().observation().gap())
        .contains("other pages are missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.4.5", "3.2.3"})
  void aPageThatLeadsToNoOtherBelongsToNoSet(String criterion) {
    Outcome.criterion(criterion, "<a href=#end>Down</a><p id=end>Closed").doesNotApply();
  }

  @Test
  void aSinglePageCanShowTwoWays() {
    Outcome.criterion("2.4.5", nav("abc")).asks("html").by("ways");
    Outcome.criterion("2.4.5", nav("abc") + SEARCH.formatted("Hae")).isClean().passes("html");
  }

  @Test
  void aMenuOfButtonsIsComparedByItsNames() {
    String menu = "<nav id=menu><button>%s</button><button>%s</button></nav>";
    first("3.2.3", menu.formatted("Hinnat", "Reitit"), menu.formatted("Reitit", "Hinnat"))
        .fails("#menu")
        .by("menu-order");
  }

  @Test
  void namesThatDifferInPartAreAskedAboutAlikeOnEachPage() {
    String menu = "<nav>" + links("ab") + "<a id=in href=z.html>%s</a></nav>";
    Outcome one = first("3.2.4", menu.formatted("Sign in"), menu.formatted("Log in"));
    Outcome other = first("3.2.4", menu.formatted("Log in"), menu.formatted("Sign in"));
    one.asks("#in").by("different-names");
    assertThat(one.observation().items(Item.Kind.CANDIDATE).get(0).facts())
        .isEqualTo(other.observation().items(Item.Kind.CANDIDATE).get(0).facts());
  }

  @Test
  void whateverMovesMayBeHelp() {
    String chat = "<button>Kysy meiltä</button>";
    first("3.2.6", chat + main("A"), main("B") + chat).asks("html").by("moved-controls");
    first("3.2.6", "<main>" + chat + "</main>", main("B") + chat).asks("html");
    String number = "<p>Puhelin 09 4711 2345</p>";
    first("3.2.6", number + main("A"), main("B") + number).asks("html").by("moved-controls");
  }

  @Test
  void aLinkToAPageOfContactDetailsIsHelpUnderAnyName() {
    String link = "<a id=help href=c.html>Yhteystiedot</a>";
    String details = "<main><a href=mailto:info@example.org>Kirjoita</a></main>";
    first("3.2.6", link + main("A"), main("B") + link, details).fails("#help").by("help-order");
  }

  @Test
  void aSearchThatOnlyAScriptAnswersIsAskedAbout() {
    String search = "<input type=search aria-label=Hae>";
    first("2.4.5", nav("b") + search, nav("ac") + search, nav("b") + search).asks("html");
  }

  @Test
  void aMenuInAnotherOrderFails() {
    first("3.2.3", nav("cab"), nav("abc"), nav("abc")).fails("#menu");
  }

  @Test
  void aMenuOnTheOtherSideOfTheContentFails() {
    first("3.2.3", main("A") + nav("ab"), nav("ab") + main("B")).fails("#menu");
  }

  @Test
  void addedLinksAndAFooterWithItsOwnOrderPass() {
    String footer = "<footer>" + links("cba") + "</footer>";
    first("3.2.3", nav("axbc") + main("A") + footer, nav("abc") + main("B") + footer)
        .isClean()
        .passes("#menu");
  }

  @Test
  void oneOddPageDoesNotFailTheOthers() {
    first("3.2.3", nav("abc"), nav("abc"), nav("abc"), nav("cba")).isClean().passes("#menu");
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.2.3", "3.2.4", "3.2.6"})
  void pagesThatRepeatNothingHaveNothingToKeepConsistent(String criterion) {
    first(criterion, main("A"), main("B")).doesNotApply();
  }

  @Test
  void oneFunctionUnderTwoNamesFails() {
    first(
            "3.2.4",
            "<header><a id=bag href=z.html>Basket</a>" + SEARCH.formatted("Find") + "</header>",
            "<header><a href=z.html>My order</a>" + SEARCH.formatted("Search") + "</header>")
        .fails("#bag", "#go");
  }

  @Test
  void aCountInANameAndLinksThatTurnThePagePass() {
    first(
            "3.2.4",
            "<header><a id=bag href=z.html>Basket (2)</a></header><nav><a"
                + " href=y.html>Weiter</a></nav><main><p>See <a href=z.html>what you"
                + " chose</a></main>",
            "<header><a href=z.html>Basket</a></header><nav><a href=y.html>Zurück</a><a"
                + " href=x.html>Weiter</a></nav><main><p>Now <a href=z.html>pay</a></main>")
        .isClean()
        .passes("#bag");
  }

  @Test
  void buttonsThatMayDoTheSameAreLeftToJudge() {
    first("3.2.4", "<button id=keep>Keep</button>", "<button>Save</button>")
        .asks("html")
        .by("unmatched-button");
  }

  @Test
  void helpThatMovesFails() {
    String help = "<a id=help href=tel:123>Ring 123</a>";
    first(
            "3.2.6",
            "<header>" + help + "</header>" + main("A"),
            main("B") + "<footer>" + help + "</footer>")
        .fails("#help");
    first("3.2.6", "<nav>" + help + links("ab") + "</nav>", "<nav>" + links("ab") + help + "</nav>")
        .fails("#help");
  }

  @Test
  void helpThatStaysPassesThoughOnePageMentionsItAgain() {
    String footer = "<footer><a id=help href=tel:123>Ring us</a></footer>";
    first("3.2.6", "<main><p>Do <a href=tel:123>ring</a></main>" + footer, main("B") + footer)
        .isClean()
        .passes("#help");
  }

  @Test
  void aSiteWithOnlyAChainOfLinksFails() {
    first("2.4.5", nav("b"), nav("ac"), nav("bd"), nav("c")).fails("html");
  }

  @Test
  void aSearchOrAMenuOfAllPagesIsASecondWay() {
    String search = SEARCH.formatted("Search");
    first("2.4.5", nav("b") + search, nav("ac") + search, nav("b") + search)
        .isClean()
        .passes("html");
    first("2.4.5", nav("abc") + main("A"), nav("abc") + main("B"), nav("abc") + main("C"))
        .isClean()
        .passes("html");
  }

  @Test
  void aStepOfAProcessAndASiteSeenInPartAreLeftToJudge() {
    first("2.4.5", nav("b") + main("Step 2: delivery"), nav("ac"), nav("b")).asks("html");
    first("2.4.5", nav("b"), nav("ac"), nav("bz")).asks("html");
    first("2.4.5", nav("abcz"), nav("abcz"), nav("abcz")).asks("html");
  }

  @Test
  void pagesThatDoNotLinkToEachOtherMayNotBeASite() {
    first("2.4.5", main("A"), main("B"), main("C")).asks("html");
  }

  @Test
  void aCategoryWithALinkBackIsNoListOfAllPages() {
    String category = "<main>" + links("cd") + "<a href=a.html>Back</a></main>";
    first("2.4.5", "<main>" + links("b") + "</main>", category, main("C"), main("D")).fails("html");
  }

  @Test
  void aTitleThatAnotherTopicHasTooFailsUnlessItIsThisPagesOwn() {
    String title = "<title>Garden tools</title>";
    assertThat(sharedTitle(title + main("Opening hours"), title + main("Returns")))
        .isEqualTo(Item.Kind.VIOLATION);
    assertThat(sharedTitle(title + main("Garden tools"), title + main("Returns")))
        .isEqualTo(Item.Kind.NOTE);
  }

  private static Item.Kind sharedTitle(String own, String other) {
    String snapshot = TestPages.saveSite(Map.of("a.html", own, "b.html", other)).get("a.html");
    try (Inspection page = TestInspector.inspect(snapshot)) {
      return page.call("probe_site", Json.MAPPER.createObjectNode())
          .about("2.4.2")
          .items()
          .get(0)
          .kind();
    }
  }

  @Test
  void aMemberThatCannotBeReadLeavesAGap() {
    String snapshot =
        TestPages.saveSite(Map.of("a.html", nav("ab"), "b.html", main("B"), "c.html", main("C")))
            .get("a.html");
    AtomicInteger asked = new AtomicInteger();
    try (Tab tab = TestPages.tab(snapshot)) {
      Peers peers =
          new SiteSurveys(new Blobs(TestPages.store()))
              .peersOf(
                  snapshot,
                  "one",
                  "outline",
                  peer -> {
                    if (asked.incrementAndGet() == 1) {
                      throw new InspectionException(
                          Failure.PAGE, "The page crashed its tab.", null);
                    }
                    return new OutlineProbe().run(tab);
                  });
      assertThat(new SiteProbe(peers).run(tab).gap()).endsWith("not compared with this one: 1.");
    }
  }
}
