package org.curbcut.probes.engine;

import static org.curbcut.probes.rule.Outcome.criterion;

import org.junit.jupiter.api.Test;

/** Pages whose scripts read the width only as they load. */
class NarrowLoadTest {
  private static final String NARROW = "At 320 pixels wide";
  private static final String FARES =
      "<p id=fares style='width:900px'>%s</p>".formatted("Fares are paid on board. ".repeat(9));

  @Test
  void opensAMenuThatOnlyAPhoneIsGiven() {
    criterion(
            "1.4.3",
            """
            <p>Ferries</p><script>if (innerWidth < 600) document.body.insertAdjacentHTML('beforeend',
              `<button onclick='menu.hidden ^= 1'>Menu</button><p id=menu hidden style='color:#bbb'>Timetable</p>`)</script>
            """)
        .fails("#menu")
        .in(NARROW + ", after clicking \"Menu\"");
  }

  @Test
  void pressesAButtonThatWorksOnlyOnAPhone() {
    criterion(
            "1.4.3",
            """
            <style>button { display: none } @media (width < 500px) { button { display: block } }</style>
            <button id=more>Menu</button><p id=menu hidden style='color:#bbb'>Timetable</p>
            <script>const phone = matchMedia('(max-width: 500px)').matches; more.onclick = () => menu.hidden = !phone</script>
            """)
        .fails("#menu")
        .in(NARROW + ", after clicking \"Menu\"");
  }

  @Test
  void asksAboutAnOverflowThatANewLoadMends() {
    criterion(
            "1.4.10",
            FARES
                + "<script>if (document.documentElement.clientWidth < 600) fares.style.width ="
                + " 'auto'</script>")
        .fails()
        .asks("#fares");
  }

  @Test
  void anOverflowThatANewLoadKeepsIsAViolation() {
    criterion("1.4.10", FARES + "<script>var width = innerWidth</script>").fails("#fares");
  }

  @Test
  void findsAnOverflowThatOnlyAPhoneIsGiven() {
    criterion(
            "1.4.10",
            "<p>Ferries</p><script>if (screen.width < 600) document.write(`%s`)</script>"
                .formatted(FARES))
        .fails("#fares");
  }
}
