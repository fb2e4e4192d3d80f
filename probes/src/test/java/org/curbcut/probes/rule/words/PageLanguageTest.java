package org.curbcut.probes.rule.words;

import org.curbcut.browser.TestPages;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class PageLanguageTest {
  private static final String GERMAN =
      "<p>Unsere Fähren fahren jeden Tag zu den Inseln, und die Karten gibt es am Hafen.";

  private static Outcome page(String criterion, String attribute, String body) {
    return Outcome.saved(
        criterion, TestPages.save("<!doctype html><html id=root " + attribute + ">" + body));
  }

  @Test
  void aMissingOrUnregisteredCodeFails() {
    page("3.1.1", "", GERMAN).fails("#root");
    page("3.1.1", "lang=ger", GERMAN).fails("#root");
  }

  @Test
  void aWrongLanguageFailsOnceAndNotForEachPart() {
    page("3.1.1", "lang=en", GERMAN).fails("#root");
    page("3.1.2", "lang=en", GERMAN).doesNotApply();
  }

  @Test
  void aWrongScriptFails() {
    page("3.1.1", "lang=en", "<p>フェリーは毎日島へ運航しています。切符は港で買えます。").fails("#root");
  }

  @Test
  void theRightLanguagePassesInAnyRegion() {
    page("3.1.1", "lang=DE-at", GERMAN).isClean().passes("#root");
  }

  @Test
  void aCloseRelativeIsOnlyAQuestion() {
    page(
            "3.1.1",
            "lang=nb",
            "<p>Vores færger sejler til øerne hver dag, og du kan købe billet på havnen.")
        .asks("#root");
  }

  @Test
  void capitalisedWordsAloneDoNotPassAsAnyLanguage() {
    page("3.1.1", "lang=en", "<h1>Herzlich Willkommen</h1><a href=a>Öffnungszeiten</a>")
        .asks("#root")
        .by("page-language");
  }

  @Test
  void anUnknownLanguageIsLeftToJudgement() {
    page("3.1.1", "lang=mi", "<p>Ka rere nga waka ki nga moutere ia ra.").asks("#root");
  }

  @Test
  void aPageInTwoLanguagesIsNoViolation() {
    page("3.1.1", "lang=en", GERMAN + "<p>Our ferries sail to the islands every day of the week.")
        .fails();
  }

  @Test
  void aPageWhoseContentIsAllMarkedOtherwiseIsLeftToJudgement() {
    page("3.1.1", "lang=en", "<main lang=de>" + GERMAN + GERMAN.substring(3).repeat(5))
        .asks("#root");
  }
}
