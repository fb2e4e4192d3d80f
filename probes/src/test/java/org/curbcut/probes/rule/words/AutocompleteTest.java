package org.curbcut.probes.rule.words;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class AutocompleteTest {
  private static Outcome page(String body) {
    return Outcome.criterion("1.3.5", body);
  }

  @Test
  void missingWrongAndInvalidValuesFail() {
    page("""
    <form>
    <label>Name * <input id=missing></label>
    <label>Your email address <input id=off autocomplete=off></label>
    <label>Last name <input id=wrong autocomplete=given-name></label>
    <label>Phone <input id=order autocomplete="tel work"></label>
    <div><span>Postcode</span><input id=beside></div>
    <label>Password <input id=secret type=password></label>
    </form>
    """)
        .fails("#missing", "#off", "#wrong", "#order", "#beside", "#secret");
  }

  @Test
  void fittingTokensPass() {
    page("""
    <label>Phone <input id=qualified autocomplete="section-a Billing work tel"></label>
    <label>Email <input id=login type=email autocomplete="username webauthn"></label>
    <label>Address <input id=line autocomplete=address-line1></label>
    """)
        .isClean()
        .passes("#qualified", "#login", "#line");
  }

  @Test
  void dataThatMayNotBeTheUsersIsLeftToJudgement() {
    page("""
    <form><h2>Weather</h2><label>City <input id=city></label></form>
    <form><h2>Add a new user</h2><label>Email <input id=record></label></form>
    """)
        .asks("#city", "#record");
  }

  @Test
  void otherPeopleSearchesAndDeadFieldsAreNotSubject() {
    page("""
    <label>Friend's email <input type=email></label>
    <fieldset><legend>Emergency contact</legend><label>Phone <input type=tel></label></fieldset>
    <form role=search><label>Name <input></label></form>
    <label>Email <input disabled></label><label>Project name <input autocomplete=nope></label>
    <label>Message <textarea></textarea></label>
    """)
        .doesNotApply();
  }
}
