package org.curbcut.probes.rule.pointer;

import java.util.List;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class GestureProbeTest {
  private static final String GALLERY =
      """
      <div id="photos" style="height: 300px; touch-action: none">1</div>
      <script>
        let start;
        const turn = () => photos.textContent++;
        photos.addEventListener('touchstart', (e) => (start = e.touches[0].clientX));
        photos.addEventListener('touchend', (e) => start - e.changedTouches[0].clientX > 50 && turn());
      </script>
      """;

  private static final String LIST =
      """
      <ul id="list">
        <li id="tea" class="row" draggable="true">Tea %1$s</li>
        <li class="row" draggable="true">Milk %1$s</li><li class="row" draggable="true">Jam %1$s</li>
      </ul>
      <script>
        let held;
        list.ondragstart = (e) => (held = e.target);
        list.ondragover = (e) => e.preventDefault();
        list.ondrop = (e) => e.target.closest('li').after(held);
      </script>
      """;

  private static final String SLIDER =
      """
      <p>Volume</p>
      <div id="rail" style="position: relative; margin: 40px; width: 400px; height: 20px">
        <div id="thumb" style="position: absolute; left: 200px; width: 20px; height: 20px"></div></div>
      <script>
        const set = (e) => (thumb.style.left = e.clientX - 58 + 'px');
        thumb.onmousedown = () => {
          addEventListener('mousemove', set);
          onmouseup = () => removeEventListener('mousemove', set);
        };
      </script>
      """;

  @Test
  void aSwipeNeedsAButtonWithTheSameEffect() {
    Outcome.criterion("2.5.1", GALLERY + "<button onclick='this.append(1)'>Like</button>")
        .fails("#photos");
    Outcome.criterion("2.5.1", GALLERY + "<button onclick='turn()'>Next</button>")
        .isClean()
        .passes("#photos");
  }

  private static final String DRAWER =
      """
      <div id="sheet" style="height: 300px; touch-action: none"></div><p id="menu" hidden>Fares</p>
      <script>
        let start;
        sheet.addEventListener('touchstart', (e) => (start = e.touches[0].clientX));
        sheet.addEventListener('touchend', (e) => {
          if (start - e.changedTouches[0].clientX > 50) menu.hidden = false;
        });
      </script>
      """;

  @Test
  void aButtonThatOnlyTakesASwipeBackIsNoAlternative() {
    Outcome.criterion("2.5.1", DRAWER + "<button onclick='menu.hidden = true'>Close</button>")
        .fails("#sheet");
  }

  @Test
  void aButtonIsFoundThoughTheSwipeHasLeftItNothingToDo() {
    Outcome.criterion("2.5.1", DRAWER + "<button onclick='menu.hidden = false'>Open</button>")
        .isClean()
        .passes("#sheet");
  }

  @Test
  void aPinchWithoutZoomButtonsFails() {
    Outcome.criterion(
            "2.5.1",
            """
            <div id="map" style="height: 300px; touch-action: none"><p id="tiles">Map</p></div>
            <script>
              map.addEventListener('touchstart', () => {});
              map.addEventListener('touchmove', ({ touches: [a, b] }) => {
                if (b) tiles.style.transform = `scale(${Math.abs(a.clientX - b.clientX) / 99})`;
              });
            </script>
            """)
        .fails("#map");
  }

  @Test
  void whatIsDoneOnThePressFailsUnlessLettingGoUndoesIt() {
    Outcome.criterion(
            "2.5.2",
            """
            <button id="buy" onmousedown="basket.textContent++">Buy</button><p id="basket">0</p>
            <p><a id="leave" ontouchstart="location = '/pay'">Pay</a></p>
            <p><button id="peek" onpointerdown="secret.type = 'text'"
              onpointerleave="secret.type = 'password'">Show</button><input id="secret" type="password">
            <button id="look" onmousedown="this.className = 'down'" onclick="alert(1)">Send</button>
            <button id="menu" aria-haspopup="menu" onmousedown="this.after('Cut')">Edit</button></p>
            <div id="app"><button id="framed">Empty</button></div>
            <script>
              document.addEventListener('pointerdown', (e) => e.target === framed && alert('Gone'));
            </script>
            """)
        .fails("#buy", "#leave", "#framed")
        .passes("#peek", "#look", "#menu");
  }

  @Test
  void aPressThatCanBeUndoneOrMayBeEssentialNeedsJudgement() {
    Outcome.criterion(
            "2.5.2",
            """
            <p class="piano"><button id="note" onmousedown="played.append('C')">C</button></p>
            <button id="drop" onmousedown="played.append('x'); back.hidden = false">Drop</button>
            <button id="back" hidden>Undo</button><p id="played"></p>
            """)
        .asks("#note", "#drop");
  }

  @Test
  void handlersThatAFrameworkKeepsToItselfAreFound() {
    Outcome.criterion(
            "2.5.2",
            """
            <div id="root"><p id="star">Star</p><p>Plain</p></div>
            <script>
              star.__reactProps$1 = { onMouseDown: () => star.append('*') };
              for (const key in root) if (key.startsWith('on'))
                root.addEventListener(key.slice(2), (e) =>
                  e.type === 'mousedown' && e.target.__reactProps$1?.onMouseDown());
            </script>
            """)
        .fails("#star");
  }

  @Test
  void aSortableListNeedsButtonsThatMoveAndNotJustAnyButtons() {
    String button = "<button onclick='const row = this.parentNode; %s'>Go</button>";
    Outcome.criterion("2.5.7", LIST.formatted(button.formatted("row.remove()"))).fails("#tea");
    Outcome.criterion("2.5.7", LIST.formatted(button.formatted("list.append(row)")))
        .isClean()
        .passes("#tea");
  }

  @Test
  void aCustomSliderNeedsATrackThatTakesAClick() {
    Outcome.criterion("2.5.7", SLIDER).fails("#thumb");
    Outcome.criterion("2.5.7", SLIDER + "<script>rail.onclick = set</script>")
        .isClean()
        .passes("#thumb");
  }

  @Test
  void nativeSlidersPassAndAPlaceToDropFilesNeedsAPicker() {
    String zone = "<div><p id='zone' ondrop='void 0'>Drop files here</p></div>";
    Outcome.criterion("2.5.7", zone).fails("#zone");
    Outcome.criterion("2.5.7", zone + "<input type='file'><input id='size' type='range'>")
        .isClean()
        .passes("#zone", "#size");
  }

  @Test
  void doesNotApplyToClicks() {
    for (String criterion : List.of("2.5.1", "2.5.2", "2.5.7")) {
      Outcome.criterion(criterion, "<button onclick='alert(1)'>Buy</button>").doesNotApply();
    }
  }

  @Test
  void aSliderInAClosedSectionIsDraggedWhereItIsShown() {
    Outcome.criterion("2.5.7", "<details><summary>Volumen</summary>Nivel" + SLIDER + "</details>")
        .fails("#thumb")
        .by("drag-only")
        .in("After clicking \"Volumen\"");
  }

  @Test
  void whatMerePointingChangesIsNotTakenForAGesture() {
    Outcome.criterion(
            "2.5.1",
            """
            <div id="chart" style="height: 200px" onmousedown="void 0" onmousemove="reading.textContent = event.clientX"></div><p id="reading">0</p>
            """)
        .asks("#chart")
        .by("gesture-only");
  }
}
