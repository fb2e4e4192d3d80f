package org.curbcut.probes.rule.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.probes.rule.words.Questions.factsOf;

import org.curbcut.browser.TestPages;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class TitleTest {
  private static final String BANNER = "<header><a href=/>Isle Ferries</a></header>";
  private static final String CONTENT =
      "<main><h1>Winter timetables</h1><p>Boats leave twice a day until March.</main>";

  private static Outcome page(String title, String body) {
    return Outcome.saved(
        "2.4.2",
        TestPages.save("<!doctype html><html id=root lang=en><title>" + title + "</title>" + body));
  }

  @Test
  void anEmptyTitleFailsThoughAGraphicHasOne() {
    page(" ", "<svg><title>Map</title></svg>" + CONTENT).fails("#root").by("missing-title");
  }

  @Test
  void defaultsAndFileNamesFail() {
    page("React App", CONTENT).fails("#root").by("placeholder");
    page("winter-timetables.html", CONTENT).fails("#root");
  }

  @Test
  void aDefaultThatIsThePagesSubjectIsAQuestion() {
    page("Document", "<h1>Document</h1><p>The root of a tree of nodes.").asks("#root").by("topic");
  }

  @Test
  void aTitleIsNeverFailedForItsWords() {
    page("When the boats sail in the cold months", CONTENT).asks("#root").by("topic");
  }

  @Test
  void aTitleIsAskedAboutOnceWithTheStartOfTheContent() {
    Outcome outcome =
        page("Winter coats | Isle Ferries", BANNER + CONTENT + "<iframe srcdoc=Map></iframe>");
    assertThat(factsOf(outcome.asks("#root"), "topic"))
        .contains("Winter coats", "Winter timetables", "Boats leave twice");
  }
}
