package org.curbcut.probes.rule.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.probes.rule.words.Questions.factsOf;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class LabelInNameTest {
  private static Outcome page(String body) {
    return Outcome.criterion("2.5.3", body);
  }

  @Test
  void aNameWithoutTheVisibleWordsFails() {
    page("""
    <style>.sr { position: absolute; clip: rect(0 0 0 0) }</style>
    <button id=other aria-label="Submit form">Send</button>
    <a id=broken href=a>Add <span class=sr>blue shirt</span> to cart</a>
    <button id=hidden><span aria-hidden=true>Next</span><span class=sr>Forward</span></button>
    <input id=value type=submit value=Search aria-label=Go>
    <label>Postcode <input id=field aria-label=ZIP></label>
    <div><label>Surname</label><input id=beside aria-label="Family name"></div>
    """)
        .fails("#other", "#broken", "#hidden", "#value", "#field", "#beside")
        .by("label");
  }

  @Test
  void punctuationIconsBadgesAndAdditionsPass() {
    page("""
    <style>.sr { position: absolute; clip: rect(0 0 0 0) }</style>
    <a id=longer href=a aria-label="Read more about ferries">READ MORE…</a>
    <button id=icon aria-label=Remove><i style="font-family: Material Icons">delete</i> Remove</button>
    <a id=badge href=b aria-label=Basket>Basket <span>3</span></a>
    <a id=card href=c aria-label="Trips to Skye"><h2>Trips to Skye</h2><p>Daily in summer</p></a>
    <label>E-mail (required) * <input id=field aria-label="Email address"></label>
    """)
        .isClean()
        .passes("#longer", "#icon", "#badge", "#card", "#field");
  }

  @Test
  void doubtfulLabelsAreLeftToJudgement() {
    Outcome outcome =
        page(
            """
            <button id=short aria-label="Previous page">Prev</button>
            <button id=initials aria-label=Account>JD</button>
            <input id=hint placeholder=Destination aria-label=Port>
            <button aria-label="Speichern und weiter">Speichern &amp; weiter</button>
            <input id=picture type=image src=a.png alt=Send width=120 height=30>
            """);
    outcome.asks("#short", "#picture").by("doubtful-label", "pictured-label");
    assertThat(factsOf(outcome, "doubtful-label"))
        .contains("#short", "#initials", "#hint", "Speichern");
  }

  @Test
  void aRevealedControlIsChecked() {
    page(
"""
<button onclick="panel.hidden = !panel.hidden">Open</button><div id=panel hidden><button id=late aria-label=Confirm>Invia</button></div>
""")
        .fails("#late")
        .in("After clicking \"Open\"");
  }

  @Test
  void controlsWithoutWordsAreNotSubject() {
    page("""
    <button aria-label=Close>X</button><button aria-label=Next>→</button>
    <nav aria-label=Main>Ferries</nav>
    """)
        .doesNotApply();
  }
}
