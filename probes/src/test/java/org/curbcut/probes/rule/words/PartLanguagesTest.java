package org.curbcut.probes.rule.words;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class PartLanguagesTest {
  private static Outcome page(String body) {
    return Outcome.criterion("3.1.2", body);
  }

  @Test
  void unmarkedSentencesFail() {
    page("""
    <p>Our ferries sail to the islands every day, and you can buy a ticket at the harbour or on board.
    <blockquote id=french>Nous avons passé une très belle journée sur le bateau.</blockquote>
    <p id=quoted>As one of them wrote, "el viaje fue muy tranquilo y los niños lo pasaron bien".
    <p id=russian>Билеты можно купить в порту или на борту.</p>
    <img id=alt src=a.png alt="Die Fähre liegt im Hafen und wartet auf die Gäste">
    """)
        .fails("#french", "#quoted", "#russian", "#alt");
  }

  @Test
  void wrongAndInvalidMarksFail() {
    page("""
    <p>Our ferries sail to the islands every day, and you can buy a ticket at the harbour or on board.
    <p id=wrong lang=it>Wir freuen uns auf Ihren Besuch und wünschen eine gute Reise.
    <p id=invalid lang=french>Bon voyage</p>
    <p id=leftover lang=fr>Thank you for booking</p>
    """)
        .fails("#wrong", "#invalid", "#leftover");
  }

  @Test
  void rightMarksPass() {
    page("""
    <p>Our ferries sail to the islands every day, and you can buy a ticket at the harbour or on board.
    <div lang=fr-CA><p id=french>Nous avons passé une très belle journée sur le bateau.</div>
    <div lang=nonsense><p id=inner lang=ja>切符は港で買えます。</div>
    """)
        .isClean()
        .passes("#french", "#inner");
  }

  @Test
  void namesLoanwordsCodeAndFillerAreExempt() {
    page("""
    <p>Our ferries sail to the islands every day, and you can buy a ticket at the harbour or on board.
    <p>Jean-Pierre de la Fontaine and María del Carmen Ruiz run the café, which has a certain élan.
    <p>Lorem ipsum dolor sit amet, consectetur adipiscing elit.
    <pre>der Befehl wurde nicht gefunden und die Datei ist leer</pre>
    <p hidden>Nous avons passé une très belle journée sur le bateau.
    <p>Each connection requires a valid client certificate.
    """)
        .doesNotApply();
  }

  @Test
  void shortPhrasesAndLanguageNamesAreLeftToJudgement() {
    page("""
    <p>Our ferries sail to the islands every day, and you can buy a ticket at the harbour or on board.
    <p id=short>Merci et bienvenue</p>
    <p><a id=switch href=de>Deutsch</a> | <a href=fr lang=fr>Français</a></p>
    """)
        .asks("#short", "#switch");
  }
}
