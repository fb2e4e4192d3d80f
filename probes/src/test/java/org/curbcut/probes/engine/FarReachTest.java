package org.curbcut.probes.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.probes.rule.Outcome.criterion;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.curbcut.browser.Tab;
import org.curbcut.browser.TestPages;
import org.curbcut.core.evidence.Item;
import org.junit.jupiter.api.Test;

/** Faults in closed shadow roots, in transformed frames, and after many things that are alike. */
class FarReachTest {
  private static final String NOTE = "<p id=note hidden style='color:#bbb'>Bring a passport</p>";

  /** Each is given a word of its own, with no digit in it. */
  private static String many(int count, String markup) {
    IntFunction<String> word = i -> "Pier" + (char) ('a' + i / 26) + (char) ('a' + i % 26);
    return IntStream.range(0, count)
        .mapToObj(word)
        .map(each -> markup.replace("WORD", each))
        .collect(joining());
  }

  @Test
  void inspectsAClosedRootThatAClickAttaches() {
    criterion(
            "1.4.3",
            """
            <div id=host></div>
            <button onclick="host.attachShadow({mode: 'closed'}).innerHTML = '<dialog open><p id=faint style=color:#bbb>Sold out</p></dialog>'">Book</button>
            """)
        .fails("#faint")
        .in("After clicking \"Book\"");
  }

  @Test
  void axeSeesAClosedRootThatIsEmptyUntilAClick() {
    criterion(
            "4.1.2",
            """
            <div id=host></div><script>const root = host.attachShadow({mode: 'closed'})</script>
            <button onclick="root.innerHTML ||= '<button id=odd aria-pressed=maybe>Return trip</button>'">Book</button>
            """)
        .failsAmongOthers("#odd");
  }

  @Test
  void measuresTargetsAsTheirFrameIsDrawn() {
    criterion(
            "2.5.8",
            """
            <div style='transform:scale(.5)'><iframe title=Seats srcdoc="<style>button { width: 30px; height: 30px; padding: 0 }</style>
            <button id=a>A</button><button id=b>B</button>"></iframe></div>
            """)
        .fails("#a", "#b");
  }

  @Test
  void aPointerMeetsAnElementInAFrameThatIsScaledAndTurned() {
    String page =
        """
        <iframe width=600 height=400 style='scale:.5;transform:rotate(20deg);border:9px solid'
          srcdoc="<button style='margin:300px 0 0 450px' onclick='id = `hit`'>Go</button>"></iframe>
        """;
    try (Tab tab = TestPages.tab(TestPages.save(page))) {
      assertThat(tab.input().click(tab.find("iframe >>> button", 1).get(0).selector())).isTrue();
      assertThat(tab.find("iframe >>> #hit", 1)).hasSize(1);
    }
  }

  @Test
  void choosesEveryOptionOfAList() {
    criterion(
            "1.4.3",
            "<select aria-label=To onchange='note.hidden = value != `Oslo`'>%s<option>Oslo<option>Wick</select>%s"
                .formatted(many(20, "<option>WORD"), NOTE))
        .fails("#note")
        .in("After choosing \"Oslo\"");
  }

  @Test
  void typesIntoEveryField() {
    criterion(
            "1.4.3",
            many(6, "<input aria-label=WORD oninput='void 0'>")
                + "<input aria-label=Country oninput='note.hidden = !value'>"
                + NOTE)
        .fails("#note");
  }

  @Test
  void pressesEachWordingOfButtonsThatShareAListener() {
    criterion(
            "1.4.3",
            "<div onclick='note.hidden = event.target.textContent != `Oslo`'>%s<button>Oslo</button></div>%s"
                .formatted(many(15, "<button>WORD</button>"), NOTE))
        .fails("#note")
        .in("After clicking \"Oslo\"");
  }

  @Test
  void asksAboutAMenuButtonThatBringsNothingBackAtDoubleZoom() {
    criterion(
            "1.4.4",
            """
            <style>button { display: none } @media (width < 700px) { button { display: block } ul { display: none } }</style>
            <nav><button aria-controls=menu aria-expanded=false>Menu</button>
            <ul id=menu><li><a href=/times>Times</a><li><a href=/fares>Fares</a><li><a href=/piers>Piers</a></ul></nav><p>Ferries
            """)
        .fails()
        .asks("#menu");
  }

  @Test
  void seesANoticeThatComesAndGoesOnABusyPage() {
    String page =
        many(160, "<b>1</b> ")
            + """
            <p id=notice></p><script>
            document.querySelectorAll('b').forEach((b, i) => setTimeout(() => b.textContent = 2, 60000 + i * 1000));
            setTimeout(() => notice.textContent = 'Your seat is held for a minute', 400000);
            setTimeout(() => notice.textContent = '', 460000)</script>
            """;
    assertThat(criterion("2.2.1", page).observation().items(Item.Kind.CANDIDATE).toString())
        .contains("Your seat is held");
  }

  @Test
  void readsAMessageInTheMiddleOfALongList() {
    String rows = many(40, "<li>WORD</li>");
    String page =
        """
        <button onclick="out.innerHTML = `<ul>%s</ul><p id=saved>Your search has been saved.</p><ul>%s</ul>`">Search</button><div id=out></div>
        """
            .formatted(rows, rows);
    assertThat(criterion("4.1.3", page).observation().items().toString())
        .contains("Your search has been saved");
  }
}
