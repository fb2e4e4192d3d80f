package org.curbcut.probes.rule.focus;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.curbcut.browser.Tab;
import org.curbcut.browser.TestPages;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class FocusOrderTest {
  private static Outcome audit(String body) {
    return Outcome.criterion("2.4.3", body);
  }

  @Test
  void doesNotApplyToPlainText() {
    audit("<p title='Times'>Boats leave hourly.</p>").doesNotApply();
  }

  @Test
  void countsThePressesOfTabThatReachEachStop() {
    String page =
        """
        <p><a id=first href=a>Fares</a> <input type=time aria-label=From> <input id=auto aria-label=To autofocus>
        <p><a id=thrown href=b onfocus="blur()">Times</a> <button id=last>Book</button>
        """;
    Map<String, Integer> presses = Outcome.of("probe_focus", page).observation().tabPresses();

    assertThat(presses).containsEntry("#first", 1).containsKeys("#thrown", "#last");
    try (Tab tab = TestPages.tab(TestPages.save(page.replace(" autofocus", "")))) {
      for (int i = 0; i < presses.get("#last"); i++) {
        tab.input().press("Tab");
      }
      assertThat(tab.focused().orElseThrow().selector()).isEqualTo("#last");
    }
  }

  private static final String DIALOG =
      """
      <button id=opener onclick="show()">Book</button>
      <p><a href=a>Fares</a> <a href=b>Times</a> <a href=c>Piers</a> <a href=d>Maps</a></p>
      <div id=veil hidden style="position:fixed; inset:0; background:#0008">
        <div style="margin:200px; background:#fff"><input id=first><button id=last onclick="hide()">Close</button></div>
      </div>
      <script>
        const trap = () => (veil.onkeydown = (e) => {
          if (e.key === 'Tab') e.preventDefault(), (e.target === first ? last : first).focus();
        });
        function show() { veil.hidden = false; %s }
        function hide() { veil.hidden = true; %s }
      </script>
      """;

  private static void failsCheck(String check, String body) {
    assertThat(audit(body).observation().items(Item.Kind.VIOLATION))
        .extracting(Item::check)
        .containsExactly(check);
  }

  @Test
  void failsAnOrderThatTabindexOrStylingScrambles() {
    audit(
            """
            <form><p><input tabindex=1><p><input id=second tabindex=3><p><input tabindex=2></form>
            <nav style="display:flex; flex-direction:row-reverse"><a href=a>One</a><a id=two href=b>Two</a><a href=c>Three</a></nav>
            <form style="display:grid"><input style="order:2"><input id=upper></form>
            """)
        .fails("#second", "#two", "#upper");
  }

  @Test
  void failsTabindexThatAlternatesBetweenGroups() {
    failsCheck(
        "group-interrupted",
        """
        <div style="display:flex">
          <fieldset><input tabindex=1><br><input tabindex=3></fieldset><fieldset><input tabindex=2></fieldset>
        </div>
        """);
  }

  @Test
  void passesColumnsSwappedButtonsAndRightToLeftText() {
    audit(
            """
            <a id=home href=h tabindex=1>Home</a>
            <div style="display:flex">
              <main><p><a href=a>One</a><p><a href=b>Two</a></main>
              <aside style="order:-1"><p><a href=c>Three</a><p><a href=d>Four</a></aside>
            </div>
            <div style="columns:2"><p><a href=a>One</a><p><a href=b>Two</a><p><a href=c>Three</a><p><a href=d>Four</a></div>
            <p dir=rtl><button>א</button> <button>ב</button> <button>ג</button>
            <p style="display:flex; flex-direction:row-reverse"><button>Save</button><button>Cancel</button>
            """)
        .isClean()
        .passes("#home");
  }

  @Test
  void asksAboutAFormInUnmarkedColumns() {
    audit(
            "<form><table><td><input><br><input></td><td><input"
                + " id=top><br><input></td></table></form>")
        .asks("#top");
  }

  @Test
  void failsADialogThatIsOpenFromTheStartAndLetsTabBehindIt() {
    String page =
        DIALOG.formatted("first.focus()", "document.querySelector('button').focus()")
            + "<script>show()</script>";
    assertThat(audit(page).observation().items(Item.Kind.VIOLATION))
        .filteredOn(item -> item.message().startsWith("While this dialog blocks the page"))
        .extracting(Item::check)
        .containsExactly("behind-modal");
  }

  @Test
  void failsADialogThatDoesNotTakeFocus() {
    failsCheck("focus-on-opening", DIALOG.formatted("", ""));
  }

  @Test
  void waitsForFocusThatComesAndReturnsLate() {
    audit(
            DIALOG.formatted(
                "setTimeout(() => first.focus(), 1600); trap()",
                "setTimeout(() => document.querySelector('#opener').focus(), 1600)"))
        .isClean()
        .passes("#opener");
  }

  @Test
  void failsAModalThatLetsTabOut() {
    failsCheck(
        "behind-modal",
        DIALOG.formatted("first.focus()", "document.querySelector('button').focus()"));
  }

  @Test
  void failsADialogThatLosesFocusAsItCloses() {
    failsCheck("focus-on-closing", DIALOG.formatted("first.focus(); trap()", ""));
  }

  @Test
  void passesDialogsAndMenusThatManageFocus() {
    audit(
            """
            <button id=native onclick="box.showModal()">Help</button>
            <button id=more aria-haspopup=true onclick="list.hidden = !list.hidden">More</button>
            <div id=list hidden style="position:absolute; left:300px"><a href=e>Jobs</a></div>
            <dialog id=box><a href=f>Ask</a></dialog>
            """
                + DIALOG.formatted(
                    "first.focus(); trap()", "document.querySelector('#opener').focus()"))
        .isClean()
        .passes("#native", "#more", "#opener");
  }
}
