package org.curbcut.probes.rule.layout;

import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class OrientationTest {
  private static final String PROSE =
      "The ferry leaves the north quay every morning and returns before the tide turns.";

  private static Outcome on(String body) {
    return Outcome.criterion("1.3.4", body.replace("PROSE", PROSE));
  }

  @Test
  void contentThatIsTurnedBackFails() {
    on("""
    <style>@media (orientation:portrait) { main { rotate:90deg } }</style><main id=all>PROSE</main>
    """)
        .fails("#all");
  }

  @Test
  void aNoticeThatAScriptLaysOverThePageFails() {
    on("""
    <p>PROSE</p>
    <div id=veil hidden style='position:fixed;inset:0;background:#fff'>Käännä laitetta</div>
    <script>onresize = () => veil.hidden = innerWidth > innerHeight</script>
    """)
        .fails("#veil")
        .by("orientation-blocked");
  }

  @Test
  void aFormThatOneOrientationHidesFails() {
    on("""
    <style>@media (orientation:portrait) { form { display:none } }</style>
    <p>PROSE</p><form id=book><button>Book</button></form>
    """)
        .fails("#book");
  }

  @Test
  void aNoticeThatTheStyleSheetGeneratesFails() {
    on("""
    <style>@media (orientation:portrait) and (min-width:700px) {
      body::after { content:'Turn your tablet sideways'; position:fixed; inset:0; background:#fff }
    }</style><p>PROSE</p>
    """)
        .fails("body");
  }

  @Test
  void lockingTheScreenAtLoadFails() {
    on("<p>PROSE</p><script>screen.orientation.lock('landscape')</script>").fails("html");
  }

  @Test
  void aNoticeThatReplacesTheContentFailsInAnyLanguage() {
    on("""
    <style>
      #turn { display:none }
      @media (orientation:portrait) { main { display:none } #turn { display:block } }
    </style>
    <main id=all>PROSE</main><p id=turn>Bitte drehen</p>
    """)
        .fails("#turn");
  }

  @Test
  void aNoticeThatTheWidthAloneBringsUpIsAQuestion() {
    on("""
    <style>
      #small { display:none }
      @media (max-width:400px) { main { display:none } #small { display:block } }
    </style>
    <main>PROSE</main><p id=small>Zu schmal</p>
    """)
        .asks("#small")
        .by("orientation-blocked");
  }

  @Test
  void aHintIsAQuestionAndATurnedArrowIsNot() {
    on("""
    <style>
      #hint { display:none }
      @media (orientation:portrait) { #hint { display:block } svg { rotate:90deg } i { rotate:90deg } }
    </style>
    <p id=hint>Rotate your phone for a wider chart.</p><p>PROSE <i style='display:inline-block'>→</i>
    """)
        .asks("#hint")
        .by("orientation-withheld");
  }

  @Test
  void anEmptyPageHasNothingToTurn() {
    on("<hr>").doesNotApply();
  }
}
