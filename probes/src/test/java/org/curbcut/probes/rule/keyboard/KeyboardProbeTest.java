package org.curbcut.probes.rule.keyboard;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class KeyboardProbeTest {
  private static Outcome probe(String body) {
    return Outcome.of("probe_keyboard", body);
  }

  @Test
  void aControlThatThrowsFocusAwayFails() {
    probe(
            """
            <a id="now" href="/a" onfocus="this.blur()">Fares</a>
            <button id="soon" onfocus="setTimeout(() => this.blur(), 100)">Buy</button>
            <a id="skip" href="#field" onfocus="field.focus()">Search</a><input id="field">
            <a id="kept" href="/b">Maps</a>
            """)
        .fails("#now", "#soon")
        .passes("#kept", "#field");
  }

  @Test
  void hundredsOfLinksThatCountTheirPressesAreOneKind() {
    Outcome seen =
        probe(
            """
            <script>
              for (let pier = 0; pier < 320; pier++) document.write(`<a href=/pier/${pier}>Pier</a> `);
              for (const link of document.links) link.addEventListener('mousedown', () => window.presses++);
            </script>
            """);
    seen.isClean();
    assertThat(seen.observation().gap()).isNull();
  }

  @Test
  void controlsThatOnlyAPointerReachesFail() {
    probe(
            """
            <div id="inline" onclick="location.href = '/basket'">Basket</div>
            <span id="heard">Like</span>
            <div id="role" role="button" onclick="alert('Saved')">Save</div>
            <ul><li id="delegated" style="cursor: pointer"><b>Archive</b></li></ul>
            <a id="removed" href="/offers" tabindex="-1">Offers</a>
            <iframe srcdoc="<p id='framed' onclick='this.append(1)'>Count</p>"></iframe>
            <div><template shadowrootmode="open">
              <p id="shaded" onclick="this.append(1)">Count</p></template></div>
            <script>
              heard.addEventListener('mousedown', () => heard.classList.toggle('on'));
              document.addEventListener('click', (e) => e.target.closest('li')?.remove());
            </script>
            """)
        .fails("#inline", "#heard", "#role", "#delegated", "#removed", "#framed", "#shaded");
  }

  @Test
  void aWalkThatATrapCutShortIsNoPass() {
    Outcome outcome =
        probe(
            """
            <a href="/fares">Fares</a>
            <input aria-label="Code" onkeydown="event.key === 'Tab' && event.preventDefault()">
            <button>Buy</button>
            """);
    assertThat(outcome.observation().gap()).contains("loop");
  }

  @Test
  void pointerLookAlikesPass() {
    probe(
            """
            <style>.card, .shiny { cursor: pointer } .shiny:hover { color: red }</style>
            <div id="card" class="card" onclick="location.href = '/trip'">
              <p>Three days by the sea</p><a href="/trip">Coast trip</a></div>
            <a id="twin" href="/trip" tabindex="-1">Photo</a>
            <label class="card" for="news" onclick="">Newsletter</label><input id="news" type="checkbox">
            <span id="icon" onclick="query.focus()">Find</span><input id="query">
            <p class="shiny" onmouseover="this.style.color = 'blue'">Welcome</p>
            <button disabled onclick="alert(1)">Pay</button>
            <div role="button" aria-disabled="true" onclick="alert(1)">Undo</div>
            <div inert><span onclick="alert(1)">Later</span></div>
            <div hidden onclick="alert(1)">Never</div>
            <button><span onclick="void 0">Send</span></button>
            <input type="radio" name="size" checked><input type="radio" name="size">
            <form><input name="matches"></form>
            <details><summary>More</summary><a href="/more">All trips</a></details>
            <script>document.addEventListener('click', () => (document.body.dataset.n += 1))</script>
            """)
        .isClean()
        .passes("#card", "#twin", "#icon");
  }

  @Test
  void thePageBehindAModalIsJudgedOnceItIsClosed() {
    probe(
            """
            <a id="home" href="/a">Home</a><span id="menu" onclick="alert(1)">Menu</span>
            <div style="position: fixed; inset: 0" onclick="this.remove()">
              <div role="dialog" aria-modal="true">
                <button id="ok" onkeydown="return event.key !== 'Tab'"
                  onclick="this.parentNode.parentNode.remove()">OK</button></div></div>
            <script>ok.focus()</script>
            """)
        .fails("#menu")
        .passes("#ok", "#home");
  }

  @Test
  void aFocusableControlMustAnswerAKey() {
    probe(
            """
            <div id="deaf" role="button" tabindex="0" onclick="this.append('!')">Add</div>
            <div id="wrong" role="button" tabindex="0" onclick="this.append('!')"
              onkeydown="void 0">Copy</div>
            <div id="enter" role="link" tabindex="0" onclick="location.href = '/a'"
              onkeydown="if (event.key === 'Enter') this.click()">Open</div>
            <div id="space" role="checkbox" aria-checked="false" tabindex="0">Agree</div>
            <script>
              const flip = () => (space.ariaChecked = space.ariaChecked !== 'true');
              space.onclick = flip;
              document.addEventListener('keyup', (e) => e.target === space && e.key === ' ' && flip());
            </script>
            """)
        .fails("#deaf", "#wrong")
        .passes("#enter", "#space");
  }

  @Test
  void aChangingPageIsNotMistakenForAnAnswer() {
    probe(
            """
            <p id="ticker">0</p>
            <div id="deaf" role="button" tabindex="0" onclick="this.append('!')">Add</div>
            <script>setInterval(() => ticker.textContent++, 5)</script>
            """)
        .fails("#deaf");
  }

  private static String tabs(String script) {
    return """
    <div role="tablist" id="list">
      <button role="tab" id="day" aria-selected="true">Day</button>
      <button role="tab" id="week" aria-selected="false" tabindex="-1">Week</button>
    </div>
    <script>
      const tabs = [...list.children];
      const select = (tab) => tabs.forEach((t) => {
        t.ariaSelected = t === tab;
        t.tabIndex = t === tab ? 0 : -1;
      });
      tabs.forEach((t) => (t.onclick = () => select(t)));
      %s
    </script>
    """
        .formatted(script);
  }

  @Test
  void rovingTabsPassOnlyIfArrowsMoveBetweenThem() {
    probe(
            tabs(
                """
                list.onkeydown = (e) => {
                  if (e.key !== 'ArrowRight') return;
                  const next = e.target.nextElementSibling ?? tabs[0];
                  select(next);
                  next.focus();
                };
                """))
        .isClean()
        .passes("#week");
    probe(tabs("")).fails("#week");
  }

  @Test
  void activeDescendantsAndSlidersPass() {
    probe(
            """
            <ul id="list" role="listbox" tabindex="0" aria-activedescendant="tea">
              <li id="tea" role="option" aria-selected="true">Tea</li>
              <li id="milk" role="option" aria-selected="false">Milk</li></ul>
            <div id="volume" role="slider" tabindex="0" aria-valuenow="1"
              onmousedown="this.ariaValueNow = 5"
              onkeydown="if (event.key === 'ArrowRight') this.ariaValueNow++">Volume</div>
            <script>
              const pick = (option) => {
                for (const o of list.children) o.ariaSelected = o === option;
                list.setAttribute('aria-activedescendant', option.id);
              };
              list.onclick = (e) => pick(e.target);
              list.addEventListener('keydown', (e) => e.key === 'ArrowDown' && pick(milk));
            </script>
            """)
        .isClean()
        .passes("#milk", "#volume");
  }

  @Test
  void menuItemsThatArrowsReachMustAlsoAnswerAKey() {
    String menu =
        """
        <div role="menubar" onkeydown="if (event.key === 'ArrowRight') paste.focus(); %s">
          <span role="menuitem" id="cut" tabindex="0" onclick="log.append('cut')">Cut</span>
          <span role="menuitem" id="paste" tabindex="-1" onclick="log.append('paste')">Paste</span>
        </div><p id="log"></p>
        """;
    probe(menu.formatted("")).fails("#cut", "#paste");
    probe(menu.formatted("if (event.key === 'Enter') event.target.click()")).isClean();
  }

  @Test
  void aPossibleAlternativeOrAnUnseenEffectNeedsJudgement() {
    probe(
            """
            <span id="arrow" onclick="slide.textContent++">Forward</span>
            <button onclick="slide.textContent--">Turn</button><p id="slide">1</p>
            <span id="plus" onclick="amount.value++">+</span><input id="amount" value="1">
            <p id="drag" draggable="true">Move me</p>
            <p id="silent" onclick="window.votes = 1">Vote</p>
            """)
        .asks("#arrow", "#plus", "#drag", "#silent");
  }

  @Test
  void menusThatOpenOnlyOnHoverFail() {
    probe(
            """
            <style>li ul { display: none } li:hover ul { display: block }</style>
            <ul><li><span id="css">Shop</span><ul><li><a href="/hats">Hats</a></li></ul></li></ul>
            <div onmouseenter="help.hidden = false" onmouseleave="help.hidden = true">
              <button id="scripted">Help</button><p id="help" hidden><a href="/faq">FAQ</a></p></div>
            """)
        .fails("#css", "#scripted");
  }

  @Test
  void hoverMenusWithAKeyboardRoutePass() {
    probe(
            """
            <style>
              li p { display: none }
              li:hover p, .within:focus-within p, .open p { display: block }
            </style>
            <ul>
              <li class="within"><a id="shop" href="/shop">Shop</a><p><a href="/hats">Hats</a></p></li>
              <li><button id="help" onclick="this.parentNode.classList.toggle('open')">Help</button>
                <p><a href="/faq">FAQ</a></p></li>
              <li><span id="about">About</span><p><a href="/team">Team</a></p></li>
            </ul>
            <footer><a href="/team">Our team</a></footer>
            """)
        .isClean()
        .passes("#shop", "#help", "#about");
  }

  @Test
  void aSubmenuThatArrowsOpenPasses() {
    probe(
            """
            <style>[role=menu] { display: none } li:hover [role=menu], .open { display: block }</style>
            <ul role="menubar" id="bar">
              <li role="none"><a role="menuitem" href="/">Home</a></li>
              <li role="none"><a role="menuitem" id="shop" href="/shop" tabindex="-1">Shop</a>
                <p role="menu" id="sub"><a role="menuitem" href="/hats" tabindex="-1">Hats</a></p></li>
            </ul>
            <script>
              bar.onkeydown = (e) => {
                if (e.key === 'ArrowRight') shop.focus();
                if (e.key === 'ArrowDown' && e.target === shop) sub.style.display = 'block';
              };
            </script>
            """)
        .isClean()
        .passes("#shop");
  }

  @Test
  void aMenuLeftOpenDoesNotMakeDecorationLookOperable() {
    probe(
            """
            <div id="more" role="button" tabindex="0" onclick="list.hidden = false"
              onkeydown="if (event.key === 'Enter') this.click()">More</div>
            <p id="list" hidden>Nothing yet</p><p id="badge" style="cursor: pointer">New</p>
            <script>onclick = (e) => { if (e.target !== more) list.hidden = true }</script>
            """)
        .isClean()
        .passes("#more", "#badge");
  }

  @Test
  void aLabelDoesNotStandInForAHiddenField() {
    probe(
            """
            <style>#dark:checked ~ main { color: #fff; background: #000 }</style>
            <input id="dark" type="checkbox" hidden><label id="toggle" for="dark">Dark</label>
            <main>Tides</main>
            <input id="photo" type="file" hidden><label id="upload" for="photo">Add a photo</label>
            """)
        .fails("#toggle", "#upload")
        .by("pointer-only");
  }

  @Test
  void aHoverMenuUnderARealLinkNeedsJudgement() {
    probe(
            """
            <style>li p { display: none } li:hover p { display: block }</style>
            <ul><li><a id="shop" href="/shop">Shop</a><p><a href="/hats">Hats</a></p></li></ul>
            """)
        .asks("#shop");
  }

  @Test
  void stopsThatTrapsCutOffAreNotCalledPointerOnly() {
    Outcome outcome =
        probe(
            """
            <input onkeydown="return false"><a href="/a">Between</a><input onkeydown="return false">
            """);
    assertThat(outcome.fails().observation().gap()).contains("loop");
  }

  @Test
  void aDoubleClickOrRightClickNeedsAKeyToo() {
    probe(
            """
            <p id="title" ondblclick="this.append('!')">Title</p>
            <p id="file" oncontextmenu="this.append('Copy')">File</p>
            <p id="cell" tabindex="0" ondblclick="this.append('!')"
              onkeydown="if (event.key === 'F2') this.append('!')">Cell</p>
            <a id="link" href="/a" oncontextmenu="this.append('Copy')">Link</a>
            """)
        .fails("#title", "#file")
        .passes("#cell", "#link");
  }

  @Test
  void controlsInAPanelThatAButtonOpensAreTried() {
    probe(
            """
            <button onclick="panel.hidden = false">Filters</button><p id="log"></p>
            <div id="panel" hidden><span id="cheap" onclick="log.append('cheap')">Cheap</span>
              <span id="shut" onclick="panel.hidden = true">x</span></div>
            <script>onkeydown = (e) => { if (e.key === 'Escape') panel.hidden = true }</script>
            """)
        .fails("#cheap")
        .in("After clicking \"Filters\"")
        .passes("#shut");
  }

  @Test
  void aControlInAPanelThatNothingOpensNeedsJudgement() {
    probe("<div hidden><span id='retry' onclick='alert(1)'>Retry</span></div>").asks("#retry");
  }

  @Test
  void aControlThatDropsFocusIsFoundAmongManyLikeIt() {
    String links = "<a href='/a'>Stop</a> ".repeat(20);
    probe(links + "<a id='odd' href='/b' onfocus='this.blur()'>Stop</a>" + links).fails("#odd");
  }
}
