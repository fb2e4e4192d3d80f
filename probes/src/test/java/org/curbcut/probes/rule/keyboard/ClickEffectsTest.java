package org.curbcut.probes.rule.keyboard;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class ClickEffectsTest {
  private static Outcome probe(String body) {
    return Outcome.of("probe_keyboard", body);
  }

  @Test
  void findsClicksThatTheDocumentHandlesWithNoSign() {
    probe(
            """
            <h1>Horaires</h1><p class="note">Tous les jours</p>
            <div id="plier" data-action="plier"><b>Tarifs</b></div><p id="tarifs" hidden>4 €</p>
            <em id="partir" class="lien">Réserver</em>
            <script>
              document.addEventListener('click', ({ target }) => {
                if (target.closest('[data-action]')) tarifs.hidden = !tarifs.hidden;
                if (target.classList.contains('lien')) location.href = '/reserver';
              });
            </script>
            """)
        .fails("#plier", "#partir")
        .by("pointer-only");
  }

  @Test
  void findsThemInAPanelToo() {
    probe(
            """
            <button onclick="feld.hidden = false">Farbe</button><p id="wahl"></p>
            <div id="feld" hidden><span id="rot" class="ton">Rot</span></div>
            <script>onclick = (e) => { if (e.target.matches('.ton')) wahl.append('Rot') }</script>
            """)
        .fails("#rot")
        .in("After clicking \"Farbe\"");
  }

  @Test
  void aLabelWhoseClickChangesNothingPerceptiblePasses() {
    probe(
            "<input id='i' type='checkbox' hidden><nav><label id='title'"
                + " for='i'>Índice</label></nav>")
        .isClean()
        .passes("#title");
  }

  @Test
  void aTwinOfAReachableButtonPasses() {
    probe(
            """
            <button onclick="flip()">Orders</button>
            <button id="arrow" tabindex="-1" onclick="flip()">v</button>
            <p id="orders" hidden>None yet</p>
            <script>const flip = () => (orders.hidden = !orders.hidden)</script>
            """)
        .isClean()
        .passes("#arrow");
  }

  @Test
  void aRowThatRepeatsItsLinkAndAWrapperOfAButtonPass() {
    probe(
            """
            <table><tr id="row" onclick="location.href = '/boats/4'">
              <td><a href="/boats/4">Puffin</a><td>12 seats</table>
            <p onclick="page.textContent++"><button>Next</button></p><p id="page">1</p>
            """)
        .isClean()
        .passes("#row");
  }

  @Test
  void newIdsAreNoEffect() {
    probe("<p id='tab' onclick=\"this.nextSibling.id += 'x'\">Details</p><p id='a'>None</p>")
        .asks("#tab");
  }

  @Test
  void aClickThatOnlySendsARequestHasActed() {
    probe("<span id='vote' onclick=\"fetch('/vote', { method: 'POST' })\">Stem</span>")
        .fails("#vote")
        .by("pointer-only");
  }

  @Test
  void aCustomElementsOwnStateIsAnEffect() {
    String page =
        """
        <style>b-tick:state(on) { background: #036 }</style><b-tick id="tick" tabindex="0">Aan</b-tick>
        <script>
          customElements.define('b-tick', class extends HTMLElement {
            connectedCallback() {
              const { states } = this.attachInternals();
              this.onclick = () => states.delete('on') || states.add('on');
              this.onkeyup = (e) => e.key === '%s' && this.onclick();
            }
          });
        </script>
        """;
    probe(page.formatted(" ")).isClean().passes("#tick");
    probe(page.formatted("none")).fails("#tick").by("no-key-response");
  }

  @Test
  void everyTargetOfAFailingKindIsListed() {
    String star = "<span id='s%d' onclick='this.append(1)'>Star</span> ";
    probe(star.formatted(1) + star.formatted(2) + star.formatted(3) + star.formatted(4))
        .fails("#s1", "#s2", "#s3", "#s4");
  }
}
