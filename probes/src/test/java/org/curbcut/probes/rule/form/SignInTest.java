package org.curbcut.probes.rule.form;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class SignInTest {
  @Test
  void blockedPasteSplitCodesSingleCharactersAndSumsFail() {
    Outcome.criterion(
            "3.3.8",
            """
            <form><label>Password <input id=blocked type=password onpaste="return false"></label>
              <label>What is 7 + 5? <input id=sum></label><button>Sign in</button></form>
            <form><p>Enter the code.</p><input id=box maxlength=1><input maxlength=1><input maxlength=1>
              <input maxlength=1><button>Verify</button></form>
            <form><p>Enter the 2nd and 5th characters of your password.</p>
              <input id=some type=password maxlength=1><input type=password maxlength=1><button>Log in</button></form>
            """)
        .fails("#blocked", "#sum", "#box", "#some")
        .by("paste", "sum");
  }

  @Test
  void fieldsAndBoxesThatTakeAPastePass() {
    Outcome.criterion(
            "3.3.8",
            """
            <form><label>Password <input id=secret type=password autocomplete=off onpaste="console.log(1)"></label>
              <button>Sign in</button></form>
            <form onpaste="[...event.clipboardData.getData('text')].forEach((c, i) => this[i].value = c); return false">
              <p>Enter the code.</p><input id=box maxlength=1><input maxlength=1><input maxlength=1>
              <input maxlength=1><button>Verify</button></form>
            """)
        .isClean()
        .passes("#secret", "#box");
  }

  @Test
  void anotherWayInLeavesATestToJudgement() {
    Outcome.criterion(
            "3.3.8",
            """
            <form><label>Password <input id=blocked type=password onpaste="return false"></label>
              <button>Sign in</button></form><a href=/key>Use a passkey</a>
            """)
        .asks("#blocked");
  }

  @Test
  void aPuzzleOutsideASignInIsNotSubjectToIt() {
    Outcome.criterion(
            "3.3.8",
            """
            <form><label>What is 7 + 5? <input></label><button>Post comment</button></form>
            """)
        .doesNotApply();
  }

  @Test
  void aFurtherFieldInASignInIsAQuestionInAnyLanguage() {
    Outcome.criterion(
            "3.3.8",
            """
            <form><label>Tunnus <input></label><label>Salasana <input type=password></label>
              <label>Kuvan merkit <input id=test></label><button>Kirjaudu</button></form>
            """)
        .asks("#test")
        .by("test-needed");
  }
}
