package org.curbcut.probes.rule.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.probes.rule.words.Questions.factsOf;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class AutocompleteTest {
  private static Outcome page(String body) {
    return Outcome.criterion("1.3.5", body);
  }

  @Test
  void valuesOutsideTheGrammarFail() {
    page(
"""
<label>Puhelin <input id=order autocomplete="tel work"></label>
<label>Etunimi <input id=invented autocomplete=firstname></label>
""")
        .fails("#order", "#invented")
        .by("invalid-value");
  }

  @Test
  void aTokenForOtherDataThanTheLabelNamesFails() {
    page(
"""
<label>Nachname <input id=wrong autocomplete=given-name></label>
""")
        .fails("#wrong")
        .by("wrong-purpose");
  }

  @Test
  void dataThatIsCalledTheUsersOwnNeedsAToken() {
    page(
"""
<form><label>Your email address * <input id=off autocomplete=off></label></form>
<form><fieldset><legend>Vos coordonnées</legend><div><span>Code postal</span><input id=beside></div></fieldset></form>
<form><label>Username <input id=user></label><label>Password <input id=secret type=password></label><button>Log in</button></form>
""")
        .fails("#off", "#beside", "#user", "#secret")
        .by("missing-purpose");
  }

  @Test
  void tokensThatTheTypeBearsOutPass() {
    page(
"""
<label>Phone <input id=qualified type=tel autocomplete="section-a Billing work tel"></label>
<label>Sähköposti <input id=login type=email autocomplete="username webauthn"></label>
""")
        .isClean()
        .passes("#qualified", "#login");
  }

  @Test
  void otherFieldsMakeOneQuestionInAnyLanguage() {
    Outcome outcome =
        page(
"""
<form><h2>Add a supplier</h2><label>Email <input id=record type=email></label><button>Save</button></form>
<form><label>Sukunimi <input autocomplete=given-name></label><label>Where can we ring you? <input autocomplete=nope></label></form>
""");
    outcome.asks("#record").by("field-purpose");
    assertThat(factsOf(outcome, "field-purpose"))
        .contains(
            "'Email' email no token, under 'Add a supplier', sent by 'Save'",
            "'Sukunimi' text autocomplete=given-name",
            "ring you");
  }

  @Test
  void searchesChoicesAndDeadFieldsAreNotSubject() {
    page(
"""
<form role=search><label>Name <input></label></form><label>Your name <input disabled></label>
<label><input type=checkbox> Email</label>
""")
        .doesNotApply();
  }

  @Test
  void aRevealedFieldIsChecked() {
    page(
"""
<button onclick="panel.hidden = !panel.hidden">Open</button><div id=panel hidden><label>Your phone number <input id=late></label></div>
""")
        .fails("#late")
        .in("After clicking \"Open\"");
  }
}
