package org.curbcut.probes.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.curbcut.browser.TestPages;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Ten questions about one page. The DOM, the accessibility tree and the screenshot each answer
 * seven, but not the same seven, which is why a judge is offered all of them.
 */
class CaptureTest {
  private static final String PAGE =
      """
      <!doctype html><html lang=en><meta charset=utf-8><title>Usage</title>
      <link rel=stylesheet href=look.css>
      <table><tr><th>Plan<th>Seats<tr><td>Studio<td id=seats>42</table>
      <button id=icon aria-label="Download the ledger"><svg width=16 height=16><path d="M0 0H16L8 16z"/></svg></button>
      <p id=unseen>Renews in March</p>
      <p id=sync>Waiting</p>
      <button id=save>Save</button>
      <label><input id=teams type=checkbox> All teams</label>
      <canvas id=chart width=200 height=80 role=img aria-label="Orders by depot"></canvas>
      <div hidden id=danger><button>Erase the ledger</button></div>
      <dialog open aria-labelledby=ask><h2 id=ask>Share the ledger</h2></dialog>
      <div id=cards><p id=first>Alder<p id=second>Birch<p id=third>Cedar</div>
      <script src=live.js></script>
      """;
  private static final String STYLE =
      """
      #unseen { position: absolute; clip-path: inset(50%); }
      dialog { inset: 10px 10px auto auto; margin: 0; }
      #cards { display: grid; grid-template-columns: 200px 200px; }
      #third { grid-area: 1 / 2; }
      """;
  private static final String SCRIPT =
      """
      sync.textContent = "Synced at 09:15";
      save.disabled = true;
      teams.indeterminate = true;
      const pen = chart.getContext("2d");
      const draw = (orders) => (pen.reset(), pen.fillText(`Leeds ${orders}`, 10, 40));
      draw(57);
      """;

  private static final Capture CAPTURED = capture("");

  private static Capture capture(String change) {
    String script = SCRIPT + change;
    String snapshot =
        TestPages.save(
            PAGE, Map.of("look.css", STYLE.getBytes(UTF_8), "live.js", script.getBytes(UTF_8)));
    return ((BrowserInspector) TestInspector.inspector()).capture(snapshot, TestPages.DEADLINE);
  }

  /**
   * A text keeps an answer if it spells it out. A screenshot keeps it if its pixels differ on a
   * page where only that answer is another.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          How many seats?; \\b42\\b; seats.textContent = 24; raw dom tree pixels
          What does the icon do?; Download the ledger; icon.ariaLabel = "Print"; raw dom tree
          When does it renew?; Renews in March; unseen.textContent = "In May"; raw dom tree
          When did it sync?; 09:15; sync.textContent = "Synced at 9"; dom tree pixels
          Can it be saved?; Save" disabled|save" disabled; save.disabled = false; dom tree pixels
          Are all teams ticked?; mixed|indeterminate; teams.indeterminate = false; tree pixels
          How many orders has Leeds?; Leeds 57; draw(75); pixels
          What is hidden?; Erase the ledger; danger.textContent = "Undo"; raw dom
          What does the dialog ask?; Share the ledger; ask.textContent = "Sign in"; raw dom tree pixels
          Which card is top right?; grid-area|right; third.style.gridArea = "2 / 2"; pixels
          """)
  void eachFormKeepsItsOwnAnswers(String question, String answer, String otherwise, String keptBy) {
    List<String> keeping = new ArrayList<>();
    Map.of("raw", "raw.html", "dom", "dom.html", "tree", "accessibility.txt")
        .forEach(
            (form, file) -> {
              if (Pattern.compile(answer)
                  .matcher(new String(CAPTURED.files().get(file), UTF_8))
                  .find()) {
                keeping.add(form);
              }
            });
    if (!Arrays.equals(
        CAPTURED.files().get("screenshot.png"), capture(otherwise).files().get("screenshot.png"))) {
      keeping.add("pixels");
    }
    assertThat(keeping).as(question).containsExactlyInAnyOrder(keptBy.split(" "));
  }
}
