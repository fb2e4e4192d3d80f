package org.curbcut.probes.rule.form;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class ProcessesTest {
  @Test
  void payingOrDeletingInOnePressFails() {
    Outcome.criterion(
            "3.3.4",
            """
            <form onsubmit="hidden = true; done.textContent = 'Payment sent.'; return false">
              <label>Amount <input></label><button id=pay>Send payment</button></form><p id=done></p>
            <ul><li>Tax return <button id=drop onclick="parentNode.remove()">Delete</button></ul>
            """)
        .fails("#pay", "#drop");
  }

  @Test
  void confirmingOrCheckingFirstPasses() {
    Outcome.criterion(
            "3.3.4",
            """
            <form onsubmit="return false"><label>Card number <input required pattern="\\d{16}"></label>
              <button id=pay>Pay now</button></form>
            <ul><li>Tax return <button id=ask onclick="confirm('Sure?') && parentNode.remove()">Delete</button>
              <li>Payslip <button id=modal onclick="box.showModal()">Erase</button></ul>
            <dialog id=box><button onclick="box.close()">Keep</button><button>Erase it</button></dialog>
            """)
        .isClean()
        .passes("#pay", "#ask", "#modal");
  }

  @Test
  void aDeletionThatCanBeUndonePasses() {
    Outcome.criterion(
            "3.3.4",
            """
            <ul><li>Payslip <button id=drop onclick="parentNode.remove(); bar.hidden = false">Delete</button></ul>
            <p id=bar hidden>Deleted. <button>Undo</button>
            """)
        .isClean()
        .passes("#drop");
  }

  @Test
  void aContactFormCommitsToNothing() {
    Outcome.criterion(
            "3.3.4",
            """
            <form><label>Message <textarea></textarea></label><button>Send</button></form>
            """)
        .doesNotApply();
  }

  @Test
  void aLaterStepThatAsksAgainFailsUnlessItIsFilledIn() {
    Outcome.criterion(
            "3.3.7",
            """
            <form id=one onsubmit="hidden = true; two.hidden = false; kept.value = town.value; return false">
              <label>Email <input></label><label>Town <input id=town></label><button>Next</button></form>
            <form id=two hidden><label>Your email address <input id=again></label>
              <label>Town <input id=kept></label><button>Finish</button></form>
            """)
        .fails("#again")
        .passes("#kept");
  }

  @Test
  void aBillingAddressWithNoWayToReuseTheFirstFails() {
    Outcome.criterion(
            "3.3.7",
            """
            <form><fieldset><legend>Delivery</legend><label>Street <input></label></fieldset>
              <fieldset><legend>Billing</legend><label>Street <input id=again></label></fieldset></form>
            """)
        .fails("#again");
  }

  @Test
  void aSameAsChoicePasses() {
    Outcome.criterion(
            "3.3.7",
            """
            <form><fieldset><legend>Delivery</legend><label>Street <input></label></fieldset>
              <fieldset><legend>Billing</legend><label><input type=checkbox> Same as delivery</label>
              <label>Street <input id=again></label></fieldset></form>
            """)
        .isClean()
        .passes("#again");
  }

  @Test
  void aRepeatedPasswordOrAnotherPersonIsNotRedundant() {
    Outcome.criterion(
            "3.3.7",
            """
            <form><label>Phone <input></label><label>Password <input type=password></label>
              <label>Confirm password <input type=password></label>
              <fieldset><legend>Emergency contact</legend><label>Phone <input></label></fieldset></form>
            """)
        .doesNotApply();
  }

  @Test
  void aRefusalThatErasesGoodAnswersFails() {
    String form =
        """
        <form novalidate onsubmit="if (!mail.value.includes('@')) { why.textContent = 'The email needs an @.'; %s } return false">
          <label>Town <input id=town></label><label>Company <input></label>
          <label>Email <input id=mail type=email></label><p id=why></p><button>Send</button></form>
        """;
    Outcome.criterion("3.3.7", form.formatted("reset()")).fails("#town");
    Outcome.criterion("3.3.7", form.formatted("")).isClean();
  }

  @Test
  void aFinalStepThatWasNotReachedIsLeftToJudgement() {
    Outcome.criterion(
            "3.3.4", "<p>You have a single attempt.</p><button id=a onclick=0>Otter</button>")
        .asks("#a");
  }
}
