package org.curbcut.probes.rule.hover;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class PopupProbeTest {
  private static Outcome audit(String body) {
    return Outcome.criterion("1.4.13", body);
  }

  @Test
  void doesNotApplyToPlainText() {
    audit("<p title='Times'>Boats leave hourly.</p>").doesNotApply();
  }

  /** Tooltips with a gap under their buttons, and text for them to cover. */
  private static final String SCRIPTED =
      """
      <style>[role=tooltip] { position: absolute; margin-top: 10px; padding: 9px; background: #ff9 }</style>
      <script>
        function wire(id, { grace = 300, life, escape = true }) {
          document.write(`<div><button id=${id} class=${id}>Fares</button>
            <div role=tooltip hidden>Half price</div><p>Boats leave hourly.</p></div><br>`);
          const button = document.getElementById(id), tip = button.nextElementSibling;
          const hide = () => (tip.hidden = true);
          let timer;
          button.onmouseenter = button.onfocus = tip.onmouseenter = () => {
            clearTimeout(timer);
            tip.hidden = false;
            if (life) timer = setTimeout(hide, life);
          };
          button.onmouseleave = button.onblur = tip.onmouseleave = () => (timer = setTimeout(hide, grace));
          if (escape) addEventListener('keydown', (e) => e.key === 'Escape' && hide());
        }
        %s
      </script>
      """;

  @Test
  void failsEachConditionByItsOwnCheck() {
    Outcome seen =
        audit(
            SCRIPTED.formatted(
                "wire('hasty', {grace: 0}); wire('brief', {life: 4000}); wire('deaf', {escape:"
                    + " false})"));
    assertThat(seen.observation().items(Item.Kind.VIOLATION))
        .extracting(item -> item.element().selector() + " " + item.check())
        .containsOnly("#hasty hoverable", "#brief persistent", "#deaf dismissible");
  }

  @Test
  void failsMenusAndTooltipsThatStyleRulesShowOverText() {
    audit(
            """
            <style>
              .menu div, .hint { display: none; position: absolute; background: #eee; padding: 20px }
              .menu { &:hover div { display: block } } input:focus + .hint { display: block }
              [data-tip] { position: relative }
              [data-tip]:hover::after { content: attr(data-tip); position: absolute; top: 100%; left: 0; pointer-events: none }
            </style>
            <div id=menu class=menu>Trips<div><a href=a>By day</a></div></div><p>Boats leave hourly.</p><br>
            <input id=field><div class=hint>As on your card</div><p>Boats leave hourly.</p><br>
            <span id=term data-tip=Return>RTN</span>
            """)
        .fails("#menu", "#field", "#term");
  }

  @Test
  void passesAGoodTooltipAndOneThatCoversNothing() {
    audit(
            SCRIPTED.formatted("wire('good', {})")
                + """
                <style>.term span { display: none; position: absolute } .term:hover span { display: inline }</style>
                <p><b id=term class=term>RTN<span>Return</span></b></p>
                """)
        .isClean()
        .passes("#good", "#term");
  }

  @Test
  void findsTooltipsThatADelegatedListenerCreates() {
    audit(
            """
            <button id=lazy>Fares</button><p>Boats leave hourly.</p>
            <script>
              const tip = Object.assign(document.createElement('div'), { textContent: 'Half price' });
              tip.style = 'position:absolute; top:40px';
              addEventListener('mouseover', (e) => e.target.id === 'lazy' ? document.body.append(tip) : tip.remove());
            </script>
            """)
        .fails("#lazy");
  }

  @Test
  void doesNotApplyToSkipLinksOrChangesOfLooks() {
    audit(
            """
            <style>
              .skip { position: absolute; left: -999px } .skip:focus { left: 0 }
              a::after { content: ''; opacity: 0 } a:hover::after { opacity: 1 }
            </style>
            <a class=skip href=#a>Skip</a> <a id=a href=a onmouseover="this.style.color='red'">Fares</a>
            """)
        .doesNotApply();
  }

  @Test
  void findsEachTooltipOfAKindInADialog() {
    audit(
            """
            <style>.term span { display: none; position: absolute; background: #eee; padding: 20px; pointer-events: none } .term:hover span { display: block }</style>
            <button onclick="box.showModal()">Preise</button>
            <dialog id=box>
              <div id=one class=term>RF<span>Rückfahrt</span></div><p>Boote fahren stündlich.</p><br><br>
              <div id=two class=term>EF<span>Einzelfahrt</span></div><p>Boote fahren stündlich.</p><br><br>
            </dialog>
            """)
        .fails("#one", "#two")
        .by("hoverable", "dismissible")
        .in("After clicking \"Preise\"");
  }

  @Test
  void aClassNameDoesNotExcuseAPopupAndACanvasMayDrawOne() {
    audit(
            """
            <style>.error { display: none; position: absolute; background: #eee; padding: 20px } input:focus + .error { display: block }</style>
            <input id=field><div class=error>As on your card</div><p>Boats leave hourly.</p>
            <canvas id=chart onmousemove="this.getContext('2d').fillText('9', 9, 9)"></canvas>
            """)
        .asks("#field", "#chart")
        .by("dismissible", "drawn-popup");
  }
}
