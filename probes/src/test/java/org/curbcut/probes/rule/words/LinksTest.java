package org.curbcut.probes.rule.words;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.curbcut.browser.Camera;
import org.curbcut.browser.TestPages;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.store.Blobs;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static Outcome page(String body) {
    return Outcome.criterion("2.4.4", body);
  }

  @Test
  void linksWithoutAUsefulNameFail() {
    page("""
    <p><a id=empty href=a><img src=a.png alt=""></a>
    <p><a id=glyph href=b>&#xf09a;</a>
    <p><a id=file href=c><img src=a.png alt=IMG_2041.jpg></a>
    <p><a id=here href=d>Click here</a>
    <p><a id=german href=e>Hier klicken</a>
    """)
        .fails("#empty", "#glyph", "#file", "#here", "#german");
  }

  @Test
  void cardsThatEndAlikeFail() {
    page("""
    <div><h2>Skye</h2><p>Hills.</p><a id=one href=skye>Read more</a> <a id=a href=b1>Book now</a></div>
    <div><h2>Mull</h2><p>Otters.</p><a id=two href=mull>Read more</a> <a id=b href=b2>Book now</a></div>
    <div><h2>Iona</h2><p>Sand.</p><a id=c href=b3>Book now</a></div>
    """)
        .fails("#one", "#two", "#a", "#b", "#c");
  }

  @Test
  void contextRescuesAVagueName() {
    page("""
    <p>For the winter timetable, <a id=first href=a>click here</a>.
    <ul><li>Annual report<ul><li><a href=r.pdf>PDF</a><li><a href=r.html>HTML</a></ul></ul>
    <table><tr><th>Skye<td><a href=s>Details</a><tr><th>Mull<td><a href=m>Details</a></table>
    <h2 id=fares>Fares</h2><div><a href=f aria-describedby=fares>Read more</a></div>
    <nav><a href=i>Info</a> <a href=# aria-expanded=false>More</a></nav>
    <div><a href=c?utm_source=top>Contact</a> <a href=c?utm_source=end>Contact</a></div>
    """)
        .isClean()
        .passes("#first");
  }

  @Test
  void doubtfulContextAndTwinsAreLeftToJudgement() {
    page("""
    <p>The new ferry arrives in May. <a id=paragraph href=a>Read more</a></p>
    <section><h2>Fares</h2><a id=heading href=b>Learn more</a></section>
    <div><a id=twin href=c>Contact</a></div><div><a href=d>Contact</a></div>
    """)
        .asks("#paragraph", "#heading", "#twin");
  }

  @Test
  void neighboursThatDifferOnlyInAParameterFail() {
    page("""
    <div><a id=a href=t?route=1>Timetable</a> <a id=b href=t?route=2>Timetable</a></div>
    """)
        .fails("#a", "#b");
  }

  @Test
  void anUnlistedLanguageIsLeftToJudgement() {
    page("""
    <script>document.documentElement.lang = "fi"</script>
    <a id=link href=a>Lue lisää</a>
    """)
        .asks("#link");
  }

  @Test
  void aPageWithoutLinksIsNotSubject() {
    page("""
    <button>More</button><a>Here</a><a href=a hidden></a>
    """)
        .doesNotApply();
  }

  @Test
  void aLinkNamedAfterAnotherSectionFails() {
    page("""
    <p><a id=wrong href=#fares>Timetable</a><p><a href=#fares>Prices</a><p><a href=#times>Timetable</a>
    <h2 id=times>Timetable</h2><h2 id=fares>Fares</h2>
    """)
        .fails("#wrong");
  }

  @Test
  void linksOfOneNameAreJudgedWithTheirSettingAndWhatTheyLeadTo() {
    Map<String, String> site =
        TestPages.saveSite(
            Map.of(
                "index.html",
                    "<html lang=en><p><a id=one href=a.html>Timetable</a> or <a"
                        + " href=b.html>Timetable</a>",
                "a.html", "<title>Ferries</title>Every hour",
                "b.html", "<title>Buses</title>Twice a day"));
    Outcome outcome = Outcome.saved("2.4.4", site.get("index.html"));
    outcome.asks("#one");
    Item twin = outcome.observation().items(Item.Kind.CANDIDATE).get(0);
    assertThat(twin.facts()).doesNotContainKey("follow");
    assertThat(twin.facts().get("leads_to"))
        .asString()
        .containsSubsequence("Ferries", "Every hour", "Buses");
    assertThat(Camera.decode(new Blobs(TestPages.store()).get(twin.screenshot())).getWidth())
        .isEqualTo(500);
  }

  @Test
  void aLinkWhoseWordsAreNotAtItsTargetIsJudged() {
    Outcome.criterion(
            "2.4.4",
            """
            <p><a id=astray href=#dogs>Reserve your cabin online</a> <p><a href=#dogs>Bringing animals aboard ship</a>
            <h2 id=dogs>Dogs</h2><p>Animals stay on the car deck.
            """)
        .asks("#astray");
  }
}
