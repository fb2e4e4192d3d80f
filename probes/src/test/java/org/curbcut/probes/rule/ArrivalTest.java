package org.curbcut.probes.rule;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What a page shows late, or hides behind a dialog, is inspected or reported as not inspected. */
class ArrivalTest {
  private static final String IMAGE =
      """
      <script>
        const image = (id) => Object.assign(new Image(60, 60), {id,
          src: "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle r='50'/></svg>"});
      </script>
      """;

  private static Outcome images(String body) {
    return Outcome.of("probe_images", IMAGE + body);
  }

  @Test
  void contentOnShortTimersIsThereButNotThatOnLongOnes() {
    images(
            """
            <p>Offers</p><script>
              setTimeout(() => setTimeout(() => document.body.append(image("soon")), 900), 900);
              clearTimeout(setTimeout(() => document.body.append(image("never")), 100));
              setTimeout(() => document.body.append(image("late")), 600000);
            </script>
            """)
        .fails("#soon");
  }

  @Test
  void aPageThatSaysItIsLoadingIsGivenLonger() {
    images(
            "<p>Loading…</p><script>setTimeout(() => document.body.replaceChildren(image('app')),"
                + " 9000)</script>")
        .fails("#app");
  }

  @Test
  void contentThatWaitsForScrollingIsThere() {
    images(
            """
            <div style="height:5000px"></div><p id=spot>More</p><div style="height:9000px"></div>
            <script>
              new IntersectionObserver(([e]) => e.isIntersecting && spot.replaceChildren(image("seen"))).observe(spot);
              addEventListener("scroll", () => scrollY > 13000 && !window.end && document.body.append(image("end")));
            </script>
            """)
        .fails("#seen", "#end");
  }

  @Test
  void aPageThatNeverEndsHasAGap() {
    Outcome endless =
        images(
            """
            <div id=feed style="height:2000px"></div><script>
              onscroll = () => { if (scrollY + 800 > feed.offsetHeight) feed.style.height = feed.offsetHeight + 2000 + "px"; };
            </script>
            """);
    assertThat(endless.observation().gap()).contains("grows each time");
  }

  @Test
  void aLoopOfDialogsDoesNotStopTheLoad() {
    Outcome loud =
        images(
            "<script>for (;;)"
                + " alert('Wait')</script><script>document.body.append(image('after'))</script>");
    assertThat(loud.fails("#after").observation().summary()).contains("Wait");
  }

  @Test
  void bothAModalDialogAndThePageBehindItAreInspected() {
    images(
            """
            <main id=page></main>
            <dialog id=ask oncancel="return false" closedby=none><button>Settings</button><button onclick=ask.close()>Agree</button></dialog>
            <script>page.append(image("behind")); ask.append(image("inside")); ask.showModal()</script>
            """)
        .fails("#inside", "#behind");
  }

  @Test
  void aModalDialogThatStaysLeavesAGap() {
    Outcome walled =
        images(
            "<p>Article</p><div role=dialog aria-modal=true"
                + " aria-label=Subscribe><button>Pay</button></div>");
    assertThat(walled.observation().gap()).contains("behind it was not inspected");
  }
}
