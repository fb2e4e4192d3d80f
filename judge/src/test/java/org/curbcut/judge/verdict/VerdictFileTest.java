package org.curbcut.judge.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.curbcut.core.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictFileTest {
  private static final String A = "{\"id\":\"a\",\"result\":\"false\",\"summary\":\"Fine.\"}";
  private static final String B =
      "{\"id\":\"b\",\"result\":\"true\",\"summary\":\"No.\",\"findings\":[{\"selector\":\"p\",\"steps\":[1]}]}";

  private static List<String> ids(String text) {
    List<String> ids = new ArrayList<>();
    for (VerdictFile.Entry entry : VerdictFile.parse("v.json", text)) {
      try {
        ids.add(entry.verdict().id());
      } catch (VerdictRefusal e) {
        ids.add("!");
      }
    }
    return ids;
  }

  private static OutsideVerdict one(String json) throws VerdictRefusal {
    return VerdictFile.parse("v.json", json.replace('\'', '"')).get(0).verdict();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[A,B]",
        "A\nB\n",
        "Here [1] they {are}:\n```json\n[A]\n```\nMore:\n```\n[B]\n```",
        "{\"note\":\"x\",\"verdicts\":[A,B]}",
        "[A,B,]",
        "[A,B",
        "{\"verdicts\":[A,B",
        "<think>[B]</think>[A,B]"
      })
  void findsVerdictsInEachWrapping(String form) {
    assertThat(ids(form.replace("A", A).replace("B", B))).containsExactly("a", "b");
  }

  @Test
  void damageCostsOnlyItsOwnVerdict() {
    String text = "[" + A + ",\n" + B.replace("\"No.\"", "No") + ",\n" + B + "]";
    assertThat(ids(text)).containsExactly("a", "!", "b");
    VerdictFile.Entry damaged = VerdictFile.parse("v.json", text).get(1);
    assertThat(damaged.place()).isEqualTo("v.json, verdict 2");
    assertThat(damaged.damage()).contains("line 2");
    assertThat(ids("[" + A + ",{\"id\":\"c\",\"id\":\"d\"}]")).containsExactly("a", "!");
    assertThat(ids("[" + A + ",7," + B + "]")).containsExactly("a", "!", "b");
  }

  @Test
  void refusesAFileWithNoVerdictButTakesAnEmptyList() {
    assertThatThrownBy(() -> ids("I could not judge these."))
        .hasMessageContaining("v.json holds no verdict");
    assertThatThrownBy(() -> ids("{\"a\"x".repeat(600))).hasMessageContaining("over 500");
    assertThat(ids(" [ ]\n")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Supports,false,true",
    "not applicable,false,false",
    "Partially Supports,true,",
    "DOES_NOT_SUPPORT,true,",
    "Not Evaluated,undetermined,"
  })
  void translatesTheConformanceForm(String term, String result, Boolean applicable)
      throws VerdictRefusal {
    OutsideVerdict verdict =
        one(
            "{'id':'a','conformance':'"
                + term
                + "','reasoning':'Why.','evidenceGap':'','confidence':0.9}");
    SubmittedVerdict submission = SubmittedVerdict.parse(verdict.arguments());
    assertThat(submission.result()).hasToString(result);
    assertThat(submission.summary()).isEqualTo("Why.");
    assertThat(submission.applicable()).isEqualTo(applicable);
    assertThat(verdict.grounded()).isEqualTo(!result.equals("true"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'result':'false','summary':'x'}|id is required",
        "{'id':'a','conformance':'Mostly','reasoning':'x'}|conformance must be",
        "{'id':'a','conformance':'Supports'}|reasoning is required",
        "{'id':'a','conformance':'Supports','result':'true','reasoning':'x'}|contradict",
        "{'id':'a','conformance':'Supports','reasoning':'x','confidence':90}|from 0 to 1",
        "{'id':'a','result':'maybe','summary':'x'}|result must be"
      })
  void saysWhatIsWrong(String json, String reason) {
    assertThatThrownBy(() -> one(json))
        .isInstanceOf(VerdictRefusal.class)
        .hasMessageContaining(reason);
  }

  @Property(seed = "7", tries = 300)
  void aCutFileYieldsItsWholeVerdictsWhateverTheirText(
      @ForAll @StringLength(max = 20) @Chars({'{', '}', '[', ']', '"', '\\', '`', '\n', 'x', ':'})
          String words,
      @ForAll @IntRange(max = 500) int cut) {
    StringBuilder text = new StringBuilder("```json\n[");
    List<String> whole = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      text.append(Json.compact(Map.of("id", "r" + i, "result", "false", "summary", "s" + words)));
      if (i == 0 || text.length() <= cut) {
        whole.add("r" + i);
        cut = Math.max(cut, text.length());
      }
      text.append(",\n");
    }
    assertThat(ids(text.substring(0, Math.min(cut, text.length()))))
        .filteredOn(id -> !id.equals("!"))
        .isEqualTo(whole);
  }
}
