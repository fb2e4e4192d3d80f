package org.curbcut.judge.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReplyTextTest {
  @Test
  void theLastWholeObjectIsFoundInAnyNoise() {
    Random random = new Random(7);
    List<String> noise =
        List.of(
            "Hello ",
            "{",
            "} ",
            "a { color: red } ",
            "```json\n",
            "{\"other\": 1}",
            "{\"result\": \"earlier\"}",
            "é\n");
    for (int i = 0; i < 300; i++) {
      String before =
          Stream.generate(() -> noise.get(random.nextInt(noise.size())))
              .limit(random.nextInt(8))
              .collect(Collectors.joining());
      String wanted =
          "{\"result\":\"} " + "x".repeat(random.nextInt(9000)) + "\",\"inner\":{\"result\":0}}";
      assertThat(
              ReplyText.object(before + wanted + noise.get(random.nextInt(6)), "result")
                  .map(JsonNode::toString))
          .contains(wanted);
    }
  }

  @Test
  void anObjectThatWasCutOrOnlyThoughtIsNoAnswer() {
    assertThat(ReplyText.object("{\"violations\": [{\"criterion\": \"1.1.1\"}", "violations"))
        .isEmpty();
    assertThat(ReplyText.object("<think>{\"violations\": []}</think>Unsure.", "violations"))
        .isEmpty();
  }
}
