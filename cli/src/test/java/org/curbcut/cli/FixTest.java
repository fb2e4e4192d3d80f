package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.report.repair.RepairFiles;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

class FixTest extends AsAUser {
  private static final String PAGE =
      """
      <!doctype html><html><title>Ferries</title><link rel=stylesheet href="../css/site.css">
      <h1>Ferries</h1><p>The boats leave from the north pier in the morning, and they are back by six.</p><img src=disc.svg>
      """;

  @Test
  void aFileIsRepairedByAWorkerWithAModelAndStaysAsItWas() throws Exception {
    user.writeSite(0);
    user.write("css/site.css", "p { color: #999 }");
    Path page = user.write("site/ferries.html", PAGE);
    assertThat(user.start("fix site/ferries.html --out site").endsWith(2).err())
        .contains("holds the page itself");
    try (ScriptedModel model =
        ScriptedModel.saying(
            ScriptedModel.text(
                "{\"role\": \"informative\", \"text\": \"A teal disc\", \"confidence\": 0.8}",
                "stop"))) {
      JsonNode log =
          user.start("fix site/ferries.html --out out --json --budget 1" + User.model(model))
              .endsWith(0)
              .json();
      assertThat(log.path("repaired_rows").asInt()).isEqualTo(3);
      assertThat(log.at("/cost_usd").asDouble()).isEqualTo(0.002);
      assertThat(model.requests())
          .singleElement()
          .matches(
              request ->
                  request.body().toString().contains("data:image/png")
                      && !request.body().toString().contains("ferries.html"));
      assertThat(
              user.folder
                  .resolve("out")
                  .resolve(log.at("/moved_assets/..~1css~1site.css").asText()))
          .hasContent("p { color: #999 }");
      user.start("resume " + log.path("id").asText() + " --out again").endsWith(0);
    }
    assertThat(page).hasContent(PAGE);
    assertThat(user.folder.resolve("out/in-place.html"))
        .hasContent(
            PAGE.replace("<html>", "<html lang=\"en\">")
                .replace("<p>", "<p data-colour=\"color-767676\">")
                .replace(
                    "<h1>",
                    "<style>[data-colour=color-767676] { color: #767676 !important; }</style><h1>")
                .replace("disc.svg", "disc.svg alt=\"A teal disc\""));
    assertThat(user.folder.resolve("out/disc.svg"))
        .hasSameBinaryContentAs(user.folder.resolve("site/disc.svg"));
    assertThat(user.folder.resolve("out/fixes.diff")).content().startsWith("--- a/ferries.html\n");
    assertThat(user.folder.resolve("again/fixed.html"))
        .hasSameBinaryContentAs(user.folder.resolve("out/fixed.html"));

    RunStore run = RunStore.all(user.store()).get(0);
    RepairFiles files = RepairFiles.of(run, run.manifest().pages().get(0)).orElseThrow();
    Path again = user.folder.resolve("again");
    files.write(again);
    for (String name : List.of("fixed.html", "disc.svg")) {
      Path edited = user.write("again/" + name, "Finished by hand");
      assertThatThrownBy(() -> files.write(again)).hasMessageContainingAll(name, "edited");
      assertThat(edited).hasContent("Finished by hand");
      Files.delete(edited);
    }
  }
}
