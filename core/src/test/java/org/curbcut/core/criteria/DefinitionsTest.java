package org.curbcut.core.criteria;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DefinitionsTest {
  @TempDir Path own;

  private void define(String criterion, String json) throws IOException {
    Path folder = Files.createDirectory(own.resolve(criterion));
    Files.writeString(folder.resolve("criterion.json"), json);
    Files.writeString(folder.resolve("skill.md"), "Our own skill.\n");
  }

  @Test
  void aUsersFoldersReplaceAndAddToTheBuiltInOnes() throws IOException {
    define("1.1.1", "{\"first_operation\": \"axe\", \"probes\": [\"probe_images\", \"axe\"]}");
    define("2.4.2", "{\"first_operation\": \"axe\"}");
    Map<String, Definition> all = Definitions.load(own);
    assertThat(all).containsKeys("1.1.1", "1.4.3", "2.1.1", "2.1.2", "2.4.2", "4.1.2");
    assertThat(all.get("1.1.1").skill()).isEqualTo("Our own skill.");
    assertThat(all.get("1.1.1").probes()).containsExactly("axe", "probe_images");
  }

  @Test
  void everyCriterionHasASkillOfItsOwn() {
    Map<String, Definition> all = Definitions.builtIn();
    assertThat(all.keySet())
        .containsExactlyElementsOf(Catalog.auditable().stream().map(Criterion::id).toList());
    Map<String, String> seen = new HashMap<>();
    all.forEach(
        (id, definition) -> {
          assertThat(List.of(definition.applies(), definition.measured(), definition.judged()))
              .as(id)
              .noneMatch(String::isBlank);
          assertThat(definition.skill())
              .startsWith("# " + id + " ")
              .contains(definition.firstOperation())
              .containsIgnoringCase("undetermined");
          for (String sentence :
              new HashSet<>(List.of(definition.skill().split("(?<=\\.)\\s+|\\n")))) {
            if (sentence.length() > 90) {
              assertThat(seen.put(sentence, id))
                  .as("the other skill that has this of %s: %s", id, sentence)
                  .isNull();
            }
          }
        });
  }

  @Test
  void brokenJsonIsRefusedWithItsLine() throws IOException {
    define("1.1.1", "{\n\"first_operation\": axe}");
    assertThatThrownBy(() -> Definitions.load(own)).hasMessageContaining("criterion.json, line 2");
  }
}
