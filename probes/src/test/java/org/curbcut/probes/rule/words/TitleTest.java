package org.curbcut.probes.rule.words;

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
    page(" ", "<svg><title>Map</title></svg>" + CONTENT).fails("#root");
  }

  @Test
  void defaultsAndFileNamesFail() {
    page("React App", CONTENT).fails("#root");
    page("winter-timetables.html", CONTENT).fails("#root");
  }

  @Test
  void aTitleAboutSomethingElseFails() {
    page("Chocolate cake recipes", CONTENT).fails("#root");
  }

  @Test
  void theSitesNameAloneFailsOnlyOnAnInnerPage() {
    page("Isle Ferries", BANNER + CONTENT).asks("#root");
    String menu = "<nav><a href=/>Home</a><a href=t aria-current=page>Times</a></nav>";
    page("Isle Ferries", BANNER + menu + CONTENT).fails("#root");
  }

  @Test
  void aPossibleSynonymIsLeftToJudgement() {
    page("Schedule", CONTENT).asks("#root");
  }

  @Test
  void aTitleThatReflectsTheHeadingPassesAndFramesNeedNone() {
    page("Timetable | Isle Ferries", BANNER + CONTENT + "<iframe srcdoc=Map></iframe>")
        .isClean()
        .passes("#root");
  }
}
