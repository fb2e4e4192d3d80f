package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import org.curbcut.testing.Prerequisites;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class CorpusTest extends AsAUser {
  @Test
  void axeScoresThePublishedLabelsAsARuleEngineShould() throws IOException {
    user.start("bench --method axe --out out", Prerequisites.corpus("bad").resolve("labels.csv"))
        .endsWith(0);
    JsonNode score = user.score("out");
    assertThat(user.results("out")).hasSize(380);
    assertThat(score.path("precision").asDouble()).isGreaterThanOrEqualTo(0.95);
    assertThat(score.path("recall").asDouble()).isGreaterThanOrEqualTo(0.22);
    assertThat(score.path("errors").asInt()).isZero();
  }

  @Test
  @Tag("slow")
  void tieredsBillMatchesTheServersCount() throws IOException {
    Path labels = Prerequisites.corpus("bad").resolve("labels.csv");
    user.writeSite(0);
    try (ScriptedModel model = ScriptedModel.saying(ScriptedModel.verdict("undetermined"))) {
      user.start("bench --method tiered,probes --out out" + User.model(model), labels).endsWith(0);
      assertThat(user.results("out"))
          .hasSize(760)
          .noneMatch(row -> row.get("result").equals("error"));
      assertThat(model.requests()).isNotEmpty();
      assertThat(user.score("out").path("cost_usd").decimalValue())
          .isEqualByComparingTo(BigDecimal.valueOf(2L * model.requests().size(), 3));
    }
  }
}
