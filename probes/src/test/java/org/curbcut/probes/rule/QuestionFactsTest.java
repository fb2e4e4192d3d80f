package org.curbcut.probes.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.curbcut.browser.TestPages;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.junit.jupiter.api.Test;

/** Questions hold what a judge with no tools needs in order to answer them. */
class QuestionFactsTest {
  private static String asked(Outcome outcome) {
    return outcome.observation().items(Item.Kind.CANDIDATE).stream()
        .map(item -> item.message() + Json.compact(item.facts()))
        .collect(joining("\n"))
        .replace("\\\"", "'")
        .replace('"', '\'');
  }

  private static String asked(String criterion, String body) {
    return asked(Outcome.criterion(criterion, body));
  }

  private static String askedWithPier(String criterion, String body, String pier) {
    return asked(
        Outcome.saved(
            criterion,
            TestPages.save(
                "<!doctype html><title>Trips</title>" + body,
                Map.of("pier.html", pier.getBytes(UTF_8)))));
  }

  @Test
  void destinationsAreReadWithTheirQueryAndFragmentEvenFromAHandler() {
    String links =
        """
        <a href="pier.html?to=north#early">Times</a>
        <a href="#" onclick="location.href = 'pier.html?to=south'">Times</a>
        """;
    String pier =
        "<body><script>document.body.append('Boats ' + location.search + location.hash)</script>";
    assertThat(askedWithPier("2.4.4", links, pier))
        .contains("Boats ?to=north#early", "Boats ?to=south")
        .doesNotContain("redirects_to");
  }

  @Test
  void anInstructionComesWithLandmarksHeadingsAndTheLinkedPage() {
    String body =
        """
        <h1>Ferries</h1><div style="display:flex"><aside aria-label=Fares>Five euros</aside>
        <p>Use the box on the left, as at <a href=pier.html>the pier</a>.</div>
        """;
    assertThat(askedWithPier("1.3.3", body, "<h1>Moorings</h1>"))
        .contains("complementary 'Fares': left", "heading 'Ferries': above", "Moorings");
  }

  @Test
  void letteringComesWithTheTextBesideIt() {
    String body =
        """
        <canvas id=c width=260 height=60></canvas><p>Island hopping</p>
        <script>const g = c.getContext('2d'); g.font = '32px sans-serif'; g.fillText('Island trips', 10, 40)</script>
        """;
    assertThat(asked("1.4.5", body)).contains("'text_beside':['Island hopping']");
  }

  @Test
  void aHiddenSwitchComesWithTheLabelOfItsOpener() {
    String body =
        """
        <button onclick="panel.hidden = false">Galley</button><p id=log></p>
        <div id=panel hidden><label><input type=checkbox id=on checked> Shortcuts</label></div>
        <script>addEventListener('keydown', e => { if (on.checked && e.key === 'h') log.append('Help') })</script>
        """;
    assertThat(asked("2.1.4", body)).contains("after pressing 'Galley'");
  }

  @Test
  void aBlockComesWithTheStartOfTheContentAndTheControlsBeforeIt() {
    String body =
        """
        <a href=/fleet>Fleet</a><aside>Sailing since 1920</aside><div><b>Winter times</b></div>
        <p>From November the boats leave every second hour, if the weather allows.
        """;
    assertThat(asked("2.4.1", body))
        .contains("'content_starts':'Winter times'", "'starts_with_heading':false", "link 'Fleet'");
  }

  @Test
  void fieldsThatShareALabelAreListedApart() {
    String body =
        """
        <form onsubmit="note.textContent = 'Port is missing.'; return false">
        <fieldset><legend>Out</legend><label>Port <input></label></fieldset>
        <fieldset><legend>Back</legend><label>Port <input></label></fieldset>
        <p id=note role=alert></p><button>Book</button></form>
        """;
    assertThat(asked("3.3.1", body)).contains("Port (under Out)", "Port (under Back)");
  }

  @Test
  void aListWithNoLabelSaysWhetherItHasAName() {
    String list = "<select %s><option>Pick a port<option>Oban</select>";
    assertThat(asked("3.3.2", list.formatted(""))).contains("'no_accessible_name':true");
    assertThat(asked("3.3.2", list.formatted("aria-label=Port")))
        .contains("Pick a port")
        .doesNotContain("no_accessible_name");
  }

  @Test
  void scriptedSoundComesWithThePagesTextAndItsDrawing() {
    String body =
        """
        <p>Safety drill</p><svg><circle r=5><animate attributeName=cx to=90 dur=9s /></circle></svg>
        <button onclick="speechSynthesis.speak(new SpeechSynthesisUtterance('Go aft'))">Play</button>
        """;
    assertThat(asked("1.2.2", body)).contains("'page_text':'Safety drill", "an SVG animation");
  }

  @Test
  void aDescriptionsTrackSaysWhetherAScriptCouldVoiceIt() {
    assertThat(
            asked(
                "1.2.5", "<video controls src=a.webm><track kind=descriptions src=a.vtt></video>"))
        .contains("'page_has_scripts':false");
  }

  @Test
  void aQuestionAboutSeveralPicturesIsOnTheLargest() {
    Outcome.criterion(
            "1.4.1", "<canvas width=120 height=50></canvas><canvas id=large width=400></canvas>")
        .asks("#large");
  }
}
