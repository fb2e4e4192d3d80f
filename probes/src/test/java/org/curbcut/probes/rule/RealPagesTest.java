package org.curbcut.probes.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The same faults are found wherever, and whenever, a page puts them. */
class RealPagesTest {
  private static final String HEAD = "<!doctype html><html lang=en><title>Ferries</title>";

  private static final String FAULTS =
      """
      <style>#bare { outline: none } .tiny { width: 14px; height: 14px; padding: 0; border: 0; background: #000 }</style>
      <h1>Ferries</h1>
      <img id=photo width=80 height=80 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle r='50'/></svg>">
      <p id=pale style="color:#bbb">Boats leave the harbour every hour.</p>
      <p id=wide style="width:900px">Tickets are sold on board, and at the kiosk beside the northern pier, which opens half an hour before the first boat leaves.</p>
      <p id=mouse onclick="this.textContent = 'Booked'" style="cursor:pointer">Book a seat</p>
      <p><a id=bare href=fares.html>Fares for families</a></p>
      <p><input id=unnamed></p>
      <p><button id=renamed aria-label=Go>Search boats</button></p>
      <p><button class=tiny id=up aria-label=Earlier></button><button class=tiny id=down aria-label=Later></button></p>
      """;

  private static final Map<String, String> FOUND =
      new TreeMap<>(
          Map.of(
              "1.1.1",
              "#photo",
              "1.4.3",
              "#pale",
              "1.4.10",
              "#wide",
              "2.1.1",
              "#mouse",
              "2.4.7",
              "#bare",
              "2.5.3",
              "#renamed",
              "2.5.8",
              "#up",
              "4.1.2",
              "#unnamed"));

  static Stream<Arguments> disguises() {
    String text = Json.compact(FAULTS);
    return Stream.of(
        Arguments.of(
            "a strict content security policy",
            "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; img-src data:;"
                + " style-src 'unsafe-inline'; script-src-attr 'unsafe-inline';"
                + " require-trusted-types-for 'script'\">"
                + FAULTS),
        Arguments.of(
            "a closed shadow root",
            "<div id=host></div><script>host.attachShadow({mode: 'closed'}).innerHTML = %s</script>"
                .formatted(text)),
        Arguments.of(
            "a frame, beside one that never loads",
            ("<iframe title=Map src=https://maps.example/></iframe>"
                    + "<iframe title=Times style='width:100%%;height:500px;border:0' srcdoc=\"%s\">"
                    + "</iframe>")
                .formatted(FAULTS.replace("\"", "&quot;"))),
        Arguments.of(
            "a modal dialog",
            FAULTS
                + "<dialog id=ask aria-label=Cookies><button onclick=ask.close()>Agree</button>"
                + "</dialog><script>ask.showModal()</script>"),
        Arguments.of(
            "late rendering",
            "<body><script>setTimeout(() => document.body.innerHTML = %s, 1500)</script>"
                .formatted(text)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("disguises")
  @Tag("slow")
  void faultsAreFoundDespite(String disguise, String body) {
    findsEveryFault(TestPages.save(HEAD + body));
  }

  @Test
  @Tag("slow")
  void faultsAreFoundAfterTwentyThousandParagraphs() {
    String snapshot =
        TestPages.save(HEAD + "<p>The boat calls at every island.</p>".repeat(20_000) + FAULTS);
    for (String id : List.of("1.1.1", "1.4.3", "2.4.7")) {
      Outcome.saved(id, snapshot).failsAmongOthers(FOUND.get(id));
    }
    Outcome.saved("3.3.2", snapshot).asks("#unnamed");
  }

  private static void findsEveryFault(String snapshot) {
    assertThat(FOUND)
        .allSatisfy((id, selector) -> Outcome.saved(id, snapshot).failsAmongOthers(selector));
  }
}
