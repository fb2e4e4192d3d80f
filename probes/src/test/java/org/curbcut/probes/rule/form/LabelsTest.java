package org.curbcut.probes.rule.form;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class LabelsTest {
  @Test
  void fieldsWithNoLastingVisibleLabelFail() {
    Outcome.criterion(
            "3.3.2",
            """
            <form><h2>Write to us</h2><p><input id=ghost placeholder=Name><p><input id=unseen aria-label=Town>
              <p><label>Date of birth <input size=2></label> / <input id=month size=2> / <input id=year size=4>
              <p><label><input id=yes type=radio name=a> Yes</label><label><input type=radio name=a> No</label>
            </form>
            """)
        .fails("#ghost", "#unseen", "#month", "#year", "#yes");
  }

  @Test
  void rulesThatAreEnforcedButNeverStatedFail() {
    Outcome.criterion(
            "3.3.2",
            """
            <form><p><label>Locker <input id=locker pattern="[A-Z]{2}\\d{3}"></label>
              <p><label>Town <input id=town required></label><p><label>County <input></label><button>Go</button></form>
            <form onsubmit="why.hidden = day.value.length == 10; return why.hidden">
              <label>Start date <input id=day></label><p id=why hidden>The date must be DD/MM/YYYY.</p>
              <button>Go</button></form>
            """)
        .fails("#locker", "#town", "#day");
  }

  @Test
  void searchButtonsFloatingLabelsHeadersAndStatedRulesPass() {
    Outcome.criterion(
            "3.3.2",
            """
            <style>:placeholder-shown + label { opacity: 0 }</style>
            <form><input id=query placeholder=Search><button>Search</button></form>
            <form><p><input id=float placeholder=Town><label for=float>Town</label>
              <p>County <input id=plain>
              <p><label>Locker, such as AB123 (required) <input id=locker required pattern="[A-Z]{2}\\d{3}"></label>
              <p>Are you a member?<p><label><input type=radio name=a> Yes</label><label><input type=radio name=a> No</label>
              <table><tr><th>Item<th>Quantity<tr><td>Rope<td><input id=cell></table></form>
            """)
        .isClean()
        .passes("#query", "#float", "#plain", "#locker", "#cell");
  }

  @Test
  void fieldsInADialogAreReadOnceItIsOpened() {
    Outcome.criterion(
            "3.3.2",
            """
            <button onclick="box.showModal()">Write to us</button>
            <dialog id=box><p><input id=inner placeholder=Name><p><label>Town <input></label></dialog>
            """)
        .fails("#inner");
  }

  @Test
  void aPageWithOnlyButtonsNeedsNoLabels() {
    Outcome.criterion(
            "3.3.2",
            """
            <button>Print</button>
            """)
        .doesNotApply();
  }
}
