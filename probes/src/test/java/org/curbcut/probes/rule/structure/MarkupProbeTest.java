package org.curbcut.probes.rule.structure;

import static org.assertj.core.api.Assertions.assertThat;

import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class MarkupProbeTest {
  @Test
  void eachKindOfErrorIsReportedWithItsLine() {
    Outcome outcome =
        Outcome.criterion(
            "4.1.1",
            """
            <p id="a">One</p>
            <p id="a">Two</p>
            <p class="b" class="c">Three</p>
            <p class="b"title="c">Four</p>
            <div><span>Five</div>
            </section>
            """);
    assertThat(outcome.observation().items(Item.Kind.VIOLATION))
        .extracting(item -> item.facts().get("line") + " " + item.check())
        .containsExactly(
            "2 duplicate-id", "3 duplicate-attribute", "4 malformed-tag", "5 nesting", "6 nesting");
    assertThat(outcome.observation().items().get(0).element().html()).contains("Two");
  }

  @Test
  void everyRepeatedIdIsListed() {
    Outcome outcome = Outcome.criterion("4.1.1", "<p id=row>Row</p>".repeat(70));
    assertThat(outcome.observation().items(Item.Kind.VIOLATION)).hasSize(69);
  }

  @Test
  void anIdThatAScriptRepeatsFails() {
    Outcome.criterion("4.1.1", "<p id=a>One</p><script>a.after(a.cloneNode())</script>")
        .fails("body > p:nth-of-type(2)")
        .by("duplicate-id");
  }

  @Test
  void whatHtmlAllowsOrTheCriterionIgnoresPasses() {
    Outcome.criterion(
            "4.1.1",
            """
            <ul id=a><li>Fish & chips<li><a href=/x?a=1&b=2>Tea</a><br/></ul><center>Old</center>
            <template><p id="a"></template><svg><path d="M0 0"/></svg>
            <script>const text = "<p id='a'></b>"</script><p>Open
            """)
        .isClean()
        .passes("html");
  }
}
