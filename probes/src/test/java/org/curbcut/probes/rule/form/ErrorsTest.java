package org.curbcut.probes.rule.form;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class ErrorsTest {
  @Test
  void colourSilenceAndMessagesThatNameNoFieldFail() {
    Outcome.criterion(
            "3.3.1",
            """
            <form onsubmit="if (!red.value) { red.style.border = '2px solid #d00'; return false }">
              <label>Town <input id=red></label><button>Send</button></form>
            <form onsubmit="return mail.value.includes('@')">
              <label>Email <input id=mail></label><button id=mute>Join</button></form>
            <form onsubmit="if (!nick.value) { vague.hidden = false; return false }">
              <p id=vague hidden>There were errors in the form.</p>
              <label>Nickname <input id=nick></label><label>Motto <input></label><button>Save</button></form>
            <form onsubmit="if (!pet.value) { unheard.hidden = false; return false }">
              <label>Pet <input id=pet></label><p id=unheard aria-hidden=true hidden>Pet is required.</p>
              <button>Save</button></form>
            """)
        .fails("#red", "#mute", "#vague", "#pet");
  }

  @Test
  void messagesAtFieldsSummariesAlertsAndTheBrowsersOwnPass() {
    Outcome.criterion(
            "3.3.1",
            """
            <form><label>Email <input id=own type=email required></label><button>Join</button></form>
            <form onsubmit="why.hidden = !!town.value; return why.hidden">
              <div><label>Town <input id=town></label><p id=why hidden>This field is required.</p></div>
              <div><label>County <input></label></div><button>Send</button></form>
            <form onsubmit="top1.textContent = pet.value ? '' : 'Enter the name of your pet'; return !!pet.value">
              <p id=top1></p><label>Pet <input id=pet></label><label>Vet <input></label><button>Save</button></form>
            <form onsubmit="if (!boat.value) { alert('Please fill in the boat'); return false }">
              <label>Boat <input id=boat></label><label>Berth <input></label><button>Save</button></form>
            """)
        .isClean()
        .passes("#own", "#town", "#pet", "#boat");
  }

  @Test
  void anErrorAlreadyShownMustSayWhichFieldItMeans() {
    Outcome.criterion(
            "3.3.1",
            """
            <form><p class=error id=which>Postcode is missing.</p>
              <fieldset><legend>Home</legend><label>Postcode <input></label></fieldset>
              <fieldset><legend>Office</legend><label>Postcode <input></label></fieldset></form>
            """)
        .fails("#which");
  }

  @Test
  void whatAServerWouldSayIsLeftOpen() {
    Outcome.criterion(
            "3.3.1",
            """
            <form method=post><label>Name <input></label><label>Email <input></label>
              <button id=send>Send</button></form>
            """)
        .asks("#send");
  }

  @Test
  void aSearchFormHasNoErrorsToIdentify() {
    Outcome.criterion(
            "3.3.1",
            """
            <form><input type=search name=q><button>Search</button></form>
            """)
        .doesNotApply();
  }

  @Test
  void callingAValueInvalidWithoutTheRuleFails() {
    Outcome.criterion(
            "3.3.3",
            """
            <form onsubmit="why.hidden = /^\\d\\d\\.\\d\\d$/.test(day.value); return why.hidden">
              <label>Start date <input id=day></label><p id=why hidden>Invalid date.</p><button>Go</button></form>
            <form><label>Locker <input id=locker pattern="[A-Z]{2}\\d{3}"></label><button>Open</button></form>
            """)
        .fails("#day", "#locker");
  }

  @Test
  void givingTheRuleOrGuardingASignInPasses() {
    Outcome.criterion(
            "3.3.3",
            """
            <form novalidate onsubmit="why.hidden = seats.value > 0 && seats.value < 9; return why.hidden">
              <label>Seats <input id=seats type=number></label><p id=why hidden>Seats must be from 1 to 8.</p>
              <button>Go</button></form>
            <form><label>Locker <input id=locker pattern="[A-Z]{2}\\d{3}" title="Two capitals, three digits">
              </label><button>Open</button></form>
            <form onsubmit="no.textContent = secret.value ? 'Wrong user name or password.' : 'Enter your password.'; return false">
              <p id=no></p><label>User name <input></label><label>Password <input id=secret type=password></label>
              <button>Sign in</button></form>
            """)
        .isClean()
        .passes("#seats", "#locker", "#secret");
  }

  @Test
  void aFormWithNothingToGetWrongNeedsNoSuggestions() {
    Outcome.criterion(
            "3.3.3",
            """
            <form><label><input type=checkbox> Window seat</label><button>Save</button></form>
            """)
        .doesNotApply();
  }
}
