package org.curbcut.probes.rule.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.probes.rule.words.Questions.factsOf;

import java.util.Map;
import org.curbcut.browser.TestPages;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class LinksTest {
  private static Outcome page(String body) {
    return Outcome.criterion("2.4.4", body);
  }

  @Test
  void linksWithoutANameFail() {
    page(
"""
<p><a id=empty href=a><img src=a.png alt=""></a>
<p><a id=glyph href=b>&#xf09a;</a>
""")
        .fails("#empty", "#glyph")
        .by("no-name");
  }

  @Test
  void stockNamesWithoutContextFail() {
    page(
"""
<p><a id=file href=c><img src=a.png alt=IMG_2041.jpg></a>
<p><a id=here href=d>Click here</a>
<p><a id=german href=e>Hier klicken</a>
<div><h2>Skye</h2><p>Hills.</p><a id=one href=skye>Lue lisää »</a></div>
<div><h2>Mull</h2><p>Otters.</p><a id=two href=mull>Lue lisää »</a></div>
""")
        .fails("#file", "#here", "#german", "#one", "#two")
        .by("vague-name");
  }

  @Test
  void everyFailingLinkIsListed() {
    assertThat(
            page("<p><a href=a>Click here</a>".repeat(14)).observation().items(Item.Kind.VIOLATION))
        .hasSize(14);
  }

  @Test
  void anyContextMakesAStockNameAQuestion() {
    Outcome outcome =
        page(
"""
<p>For the winter timetable, <a id=first href=a>click here</a>.
<ul><li>Annual report<ul><li><a href=r.pdf>More</a></ul></ul>
<table><tr><th>Skye<td><a href=s>Read more</a></table>
<h2 id=fares>Fares</h2><div><a href=f aria-describedby=fares>Here</a></div>
<section><h2>Cabins</h2><a href=b>Learn more</a></section>
""");
    outcome.asks("#first").by("link-purpose");
    assertThat(factsOf(outcome, "link-purpose"))
        .contains(
            "For the winter timetable, [link]",
            "list item: Annual report",
            "row header: Skye",
            "description: Fares",
            "only near the heading: Cabins");
  }

  @Test
  void noNameIsPassedForItsWords() {
    Outcome outcome =
        page(
"""
<div><a id=first href=tides.pdf>Have a peek</a></div><div><a href=#dogs>Reserve a cabin</a></div>
<h2 id=dogs>Dogs on board</h2>
""");
    outcome.asks("#first").by("link-purpose");
    assertThat(factsOf(outcome, "link-purpose"))
        .contains("'Have a peek' → /tides.pdf", "'Reserve a cabin' → in this page: Dogs on board");
  }

  @Test
  void oneNameForSeveralAddressesIsOnlyAQuestion() {
    Outcome outcome =
        page(
"""
<div><a href=t?route=1>Install</a> <a href=t?route=2>Install</a> <a href=t?route=3>Install</a></div>
<div><a href=c?utm_source=top>Contact</a> <a href=c?utm_source=end>Contact</a></div>
<div><a href=#/ports>ports</a> <a href=#/ports/list>/ports</a></div>
""");
    assertThat(factsOf(outcome.fails(), "same-name"))
        .contains("'Install' → /t?route=1, /t?route=2, /t?route=3")
        .doesNotContain("Contact", "ports", "leads_to");
  }

  @Test
  void aPairOfOneNameIsJudgedWithWhatItLeadsTo() {
    Map<String, String> site =
        TestPages.saveSite(
            Map.of(
                "index.html",
                "<html lang=en><p><a id=one href=a.html>Timetable</a> or <a"
                    + " href=b.html>Timetable</a>",
                "a.html",
                "<title>Ferries</title>Every hour",
                "b.html",
                "<title>Buses</title>Twice a day"));
    Outcome outcome = Outcome.saved("2.4.4", site.get("index.html")).asks("#one");
    assertThat(factsOf(outcome, "same-name"))
        .containsSubsequence("Ferries", "Every hour", "Buses")
        .doesNotContain("follow");
  }

  @Test
  void theLinksThatASiteRepeatsHaveTheSameFactsOnEachPage() {
    String menu =
        "<header><nav><a href=/>Start</a> <a href=times.html>Times</a> <a"
            + " href=https://tides.example/now>Tides</a></nav></header>";
    String first = factsOf(page(menu + "<main><a href=a>Cabins</a></main>"), "site-links");
    assertThat(first).contains("Start", "Times", "tides.example").doesNotContain("Cabins");
    assertThat(
            factsOf(
                page("<div>Sale</div>" + menu + "<main><nav><a href=b>Dogs</a></nav></main>"),
                "site-links"))
        .isEqualTo(first);
  }

  @Test
  void aPageWithoutLinksIsNotSubject() {
    page(
"""
<button>More</button><a>Here</a><a href=a hidden></a>
""")
        .doesNotApply();
  }

  @Test
  void aRevealedLinkIsChecked() {
    page(
"""
<button onclick="panel.hidden = !panel.hidden">Open</button><div id=panel hidden><p><a id=late href=a>Click here</a></p></div>
""")
        .fails("#late")
        .in("After clicking \"Open\"");
  }

  @Test
  void aTitleInsideANamelessLinkIsLeftToJudgement() {
    page("<a id=day href=a><span title='Choose a day' style='padding:9px'></span></a>")
        .asks("#day");
  }
}
