package org.curbcut.probes.rule.pointer;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class ShortcutProbeTest {
  private static Outcome page(String body, String onKey) {
    return Outcome.criterion(
        "2.1.4",
        body + "<p id='log'></p><script>onkeydown = (e) => { %s }</script>".formatted(onKey));
  }

  @Test
  void aLetterThatActsAnywhereFailsThoughThePageHasOtherSwitches() {
    page("<label><input type='checkbox'> Dark</label>", "if (e.keyCode === 83) log.append('*')")
        .fails("body");
  }

  @Test
  void aSequenceOfLettersIsAShortcutToo() {
    page("", "if (window.last === 'g' && e.key === 'i') location = '/inbox'; last = e.key")
        .fails("body");
  }

  @Test
  void modifiersNamedKeysAndWhatAnyKeyDoesPass() {
    page(
            "<input id='tags' onkeydown='log.append(event.key)'>",
            """
            document.body.className = 'keyboard';
            if (e.key === 'Escape' || (e.ctrlKey && e.key === 'k')) log.append('!');
            """)
        .isClean()
        .passes("body", "#tags");
  }

  @Test
  void aSwitchInTheSettingsPassesOnlyIfItWorks() {
    String settings =
        """
        <button onclick="panel.hidden = false">Settings</button><input id="query">
        <div id="panel" hidden><label><input type="checkbox" id="on" checked> Shortcuts</label></div>
        """;
    page(settings, "if (on.checked && e.key === '/') query.focus()").isClean();
    page(settings, "if (e.key === '/') query.focus()").fails("body");
  }

  @Test
  void aKeyThatActsOnlyOnceIsNotTakenForOneThatWasTurnedOff() {
    page("<label><input type='checkbox'> Dark</label>", "if (e.key === 'h') log.title = 'Help'")
        .fails("body");
  }

  @Test
  void aSwitchThatMayBeOnAnotherPageNeedsJudgement() {
    page("<a href='/me'>Preferences</a>", "if (e.key === '?') log.append('Help')").asks("body");
  }

  @Test
  void doesNotApplyWithoutKeyListeners() {
    Outcome.criterion("2.1.4", "<a href='/' accesskey='h'>Home</a>").doesNotApply();
  }

  @Test
  void aControlThatOpensSomethingIsNoSwitch() {
    String onKey = "if (!box.checked && e.key === 'w') log.append('*')";
    page(
            "<label><input type=checkbox id=box onchange='term.focus()'> Find</label><input"
                + " id=term>",
            onKey)
        .fails("body")
        .by("character-shortcut");
    page(
            "<style>#box:not(:checked) ~ nav { display: none }</style><input type=checkbox"
                + " id=box><nav><a href=a>Trips</a></nav>",
            onKey)
        .fails("body");
  }

  @Test
  void keysAndSwitchesAreJudgedByTheirEffectInAnyLanguage() {
    String onKey = "if (!window.off && e.key === 'ж') log.append('*')";
    page("<p lang=ru>Нажмите ж</p>", onKey).fails("body");
    page("<p lang=ru>Нажмите ж</p><button onclick='off = true'>Отключить</button>", onKey)
        .isClean()
        .passes("body");
  }
}
