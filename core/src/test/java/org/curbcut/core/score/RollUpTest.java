package org.curbcut.core.score;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.row.Caveat;
import org.curbcut.core.row.Failure;
import org.curbcut.core.row.Row;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Limits;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.run.Method;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RollUpTest {
  private static final Verdict.Source BY = Verdict.Source.MEASUREMENT;

  /** A letter for each page: true, false, not applicable, undetermined, error or pending. */
  private static Conformance rollUp(Method method, String pages, List<Caveat> caveats) {
    Condition condition = Condition.of(method, null);
    List<Manifest.Page> listed =
        IntStream.range(0, pages.length())
            .mapToObj(i -> new Manifest.Page("p" + i, "p", "", "", null, List.of("1.1.1")))
            .toList();
    RollUp rollUp =
        new RollUp(
            new Manifest("r", Instant.EPOCH, "0", "audit", "", null, false, listed),
            new Brief(List.of(condition), Limits.DEFAULT, "", Map.of()));
    for (char page : pages.replace("p", "").toCharArray()) {
      Verdict verdict =
          switch (page) {
            case 't' -> Verdict.violated(BY, "", List.of());
            case 'f' -> Verdict.passed(BY, "", true);
            case 'n' -> Verdict.passed(BY, "", false);
            case 'u' -> Verdict.undetermined(BY, "", "The picture.");
            default -> Verdict.error(Failure.PAGE, "It hung.");
          };
      rollUp.accept(
          new Row(
              "",
              1,
              "p",
              "1.1.1",
              condition.name(),
              "",
              verdict,
              Spend.NONE,
              "",
              Instant.EPOCH,
              Instant.EPOCH,
              caveats));
    }
    return rollUp.lines().get(0);
  }

  @ParameterizedTest
  @CsvSource({
    "f,Supports,",
    "fn,Supports,",
    "nn,Not Applicable,",
    "t,Does Not Support,",
    "tnn,Does Not Support,",
    "ttf,Does Not Support,",
    "tf,Partially Supports,",
    "tu,Partially Supports,The picture.",
    "ffu,Not Evaluated,The picture.",
    "ne,Not Evaluated,It hung.",
    "fp,Not Evaluated,have not run"
  })
  void followsTheRule(String pages, String term, String need) {
    Conformance line = rollUp(Method.PROBES, pages, List.of());
    assertThat(line.conformance()).hasToString(term);
    if (need == null) {
      assertThat(line.evidenceNeeded()).isEmpty();
    } else {
      assertThat(line.evidenceNeeded()).singleElement().asString().contains(need);
    }
  }

  @Test
  void aPassThatCheckedOnlyPartIsNoSupport() {
    assertThat(rollUp(Method.AXE, "f", List.of()).conformance())
        .isEqualTo(Conformance.Term.NOT_EVALUATED);
    assertThat(rollUp(Method.VLM_BATCH, "f", List.of(Caveat.UNGROUNDED)).conformance())
        .isEqualTo(Conformance.Term.NOT_EVALUATED);
  }

  @Property(seed = "7", tries = 300)
  void neverOverclaims(
      @ForAll @StringLength(min = 1, max = 6) @Chars({'t', 'f', 'n', 'u', 'e', 'p'}) String pages) {
    Conformance line = rollUp(Method.PROBES, pages, List.of());
    assertThat(line.violated() + line.passed() + line.notApplicable() + line.open())
        .isEqualTo(pages.length());
    assertThat(line.conformance().toString().matches("Supports|Not Applicable"))
        .isEqualTo(pages.matches("[fn]+"));
    assertThat(line.evidenceNeeded().isEmpty()).isEqualTo(pages.matches("[tfn]+"));
  }
}
