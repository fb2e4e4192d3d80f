package org.curbcut.probes.rule.form;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class SettingsTest {
  @Test
  void leavingOrMovingFocusOnAChangeFails() {
    Outcome.criterion(
            "3.2.2",
            """
            <label>Language <select id=go onchange="setTimeout(() => location = '/fr', 800)">
              <option>English<option>French</select></label>
            <form><label><input id=send type=checkbox onchange="form.submit()"> In stock</label></form>
            <p><label><input id=open type=radio onclick="window.open('/terms')"> Business</label>
            <form><label>Area <input id=hop maxlength=3 oninput="value.length == 3 && rest.focus()"></label>
              <label>Rest <input id=rest></label></form>
            <p><label><input id=modal type=checkbox onchange="offer.showModal()"> Insure</label>
            <dialog id=offer><button onclick="offer.close()">Close</button></dialog>
            """)
        .fails("#go", "#send", "#open", "#hop", "#modal")
        .by("on-input");
  }

  @Test
  void scriptLinksThatArePressedInQuickSuccessionLeaveThePageInPlace() {
    String links =
        Stream.of("Home", "News", "Fares", "Piers", "Help", "Jobs")
            .map(
                name ->
                    "<a href=\"javascript:location.href='%s.html';\">%s</a> ".formatted(name, name))
            .collect(Collectors.joining());
    Outcome.criterion(
            "3.2.2",
            links
                + "<label>Go to <select id=go onchange=\"location ="
                + " value\"><option>a<option>b</select></label>")
        .fails("#go");
  }

  @Test
  void aChangeInPlacePasses() {
    Outcome.criterion(
            "3.2.2",
            """
            <form onsubmit="return false"><label>Sort <select id=sort onchange="form.requestSubmit()">
              <option>Price<option>Name</select></label>
              <label><input id=more type=checkbox onchange="note.hidden = !checked"> Gift</label>
              <label id=note hidden>Note <input></label></form>
            """)
        .isClean()
        .passes("#sort", "#more");
  }

  @Test
  void fieldsInFramesAndShadowRootsAreTried() {
    Outcome.criterion(
            "3.2.2",
            """
            <iframe srcdoc="<form><input id=framed type=checkbox onchange='form.submit()'></form>"></iframe>
            <div id=host></div><script>host.attachShadow({mode: 'open'}).innerHTML =
              `<select id=shaded onchange="location = '/b'"><option>A<option>B</select>`</script>
            """)
        .fails("#framed", "#shaded");
  }

  @Test
  void aPageWithoutFieldsIsNotSubjectToIt() {
    Outcome.criterion(
            "3.2.2",
            """
            <p>Ferries leave hourly.
            """)
        .doesNotApply();
  }

  @Test
  void aSentenceBeforeTheFieldMayBeAWarningInAnyLanguage() {
    Outcome.criterion(
            "3.2.2",
            """
            <form><p>Sivu vaihtuu heti, kun teet valinnan.</p><label for=go>Kieli</label>
              <select id=go onchange="form.submit()"><option>Suomi<option>Svenska</select></form>
            """)
        .asks("#go")
        .by("change-warned");
  }

  @Test
  void theOneOptionOfALongListThatLeadsElsewhereIsTried() {
    Outcome.criterion(
            "3.2.2",
            """
            <label>Haven <select id=go onchange="if (value[0] == '/') location = value"><option>A<option>B<option>C
              <option>D<option value=/alle>Alle<option>E<option>F<option>G<option>H</select></label>
            """)
        .fails("#go")
        .by("on-input");
  }
}
