package org.curbcut.probes.rule.focus;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class FocusVisibleTest {
  private static Outcome audit(String body) {
    return Outcome.criterion("2.4.7", body);
  }

  @Test
  void doesNotApplyToPlainText() {
    audit("<p title='Times'>Boats leave hourly.</p>").doesNotApply();
  }

  @Test
  void failsStopsThatShowNothing() {
    audit(
            """
            <style>
              a, button, input { margin: 20px } .bare { outline: none } .white:focus { outline: 2px solid #fff }
              .always { outline: 2px solid #000; outline-offset: 0 } .away { position: absolute; left: -999px }
              .clip { overflow: hidden; width: 90px } .clip a { display: block; margin: 0 }
              .clip a:focus { outline: 2px solid #000; outline-offset: 2px }
              .box { position: absolute; opacity: 0 }
            </style>
            <a id=bare class=bare href=a>Fares</a> <a id=white class=white href=b>Times</a>
            <a id=always class=always href=c>Piers</a> <a id=away class=away href=d>Skip</a>
            <div class=clip><a id=clipped href=e>Maps</a></div>
            <label><input id=box class=box type=checkbox> Return</label>
            <button id=thrown onfocus="this.blur()">Book</button>
            <iframe srcdoc="<button id=framed style='outline:0'>Pay</button>"></iframe>
            """)
        .fails("#bare", "#white", "#always", "#away", "#clipped", "#box", "#thrown", "#framed");
  }

  @Test
  void passesIndicatorsWhereverTheyAreDrawn() {
    audit(
            """
            <style>
              .own * { outline: none; margin: 20px } .card:focus-within { box-shadow: 0 0 0 3px #00c }
              .slow { transition: background 5s } .slow:focus, .lit { background: #fd0 }
              .box { position: absolute; opacity: 0 } .box:focus + span::before { content: '>' }
              .skip { position: absolute; top: -99px } .skip:focus { top: 0 }
            </style>
            <a id=plain href=a>Fares</a>
            <div class=own>
              <a id=skip class=skip href=#plain>Skip</a> <p class=card><a id=card href=b>Times</a></p>
              <label><input id=box class=box type=checkbox><span>Return</span></label>
              <input id=caret aria-label=Name> <a id=slow class=slow href=c>Piers</a>
              <a id=lit href=d onfocus="this.className='lit'" onblur="this.className=''">Maps</a>
            </div>
            """)
        .isClean()
        .passes("#plain", "#skip", "#card", "#box", "#caret", "#slow", "#lit");
  }

  @Test
  void doesNotTakeAnOpenMenuForItsItemsIndicator() {
    audit(
            """
            <style>li ul { display: none } li:focus-within ul { display: block } ul ul a { outline: 0 }</style>
            <ul><li><a href=a>Trips</a><ul><li><a id=sub href=b>Day</a><li><a id=late href=c>Night</a></ul></ul>
            <a id=after href=d style="outline:0">Fares</a>
            """)
        .fails("#sub", "#late", "#after");
  }

  @Test
  void failsAnInsetOutlineThatIsCoveredOrLiesOnABorderOfItsColour() {
    audit(
            """
            <style>
              a { display: block; position: relative; width: 200px; height: 60px; margin: 40px }
              a:focus { outline: 2px solid #000; outline-offset: -2px } .edged { border: 2px solid #000 }
              span, .veiled::after { content: ''; position: absolute; inset: 0; z-index: 1; background: #fff }
            </style>
            <a id=open href=a>Fares</a> <a id=edged class=edged href=b>Times</a>
            <a id=covered href=c><span>Piers</span></a> <a id=veiled class=veiled href=d>Maps</a>
            """)
        .fails("#edged", "#covered", "#veiled")
        .passes("#open");
  }

  @Test
  void asksAboutAChangeFarFromTheStop() {
    audit(
            """
            <style>
              a:focus { outline: 0 } p { margin-top: 200px }
              body:has(.far:focus) .lamp, .hush:not(:focus) ~ .bell { background: #c00 }
            </style>
            <a id=far class=far href=a>Fares</a> <a id=hush class=hush href=b>Times</a>
            <p class=lamp>Fares</p> <p class=bell>Times</p>
            """)
        .asks("#far", "#hush");
  }

  @Test
  void asksAboutAFaintChange() {
    audit("<style>a:focus { outline: 0; background: #eee }</style><a id=faint href=a>Fares</a>")
        .asks("#faint");
  }

  @Test
  void goesOnBehindADialogThatOpensWithThePage() {
    audit(
            """
            <a id=bare href=a style="outline:0">Fares</a>
            <dialog oncancel="return false"><button onclick="this.parentNode.close()">Accept</button></dialog>
            <script>document.querySelector('dialog').showModal()</script>
            """)
        .fails("#bare");
  }

  @Test
  void measuresTheContrastOfAnAuthorsIndicator() {
    Outcome.criterion(
            "1.4.11",
            """
            <style>
              button { margin: 20px; padding: 8px; border: 0; background: #036; color: #fff }
              .pale:focus { outline: 3px solid #bde } .glow:focus { outline: 0; box-shadow: 0 0 0 3px #cde }
              .inner:focus { outline: 2px solid #fff; outline-offset: -5px }
              input { border: 1px solid #767676; outline: 0 } input:focus { border-color: #05c }
            </style>
            <button id=plain>Go</button> <button id=pale class=pale>Go</button>
            <button id=glow class=glow>Go</button> <button id=inner class=inner>Go</button>
            <input id=edge aria-label=Name>
            """)
        .fails("#pale", "#glow")
        .passes("#plain", "#inner", "#edge");
  }
}
