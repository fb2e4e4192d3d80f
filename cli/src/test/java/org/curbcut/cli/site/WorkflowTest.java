package org.curbcut.cli.site;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.curbcut.cli.User;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowTest {
  private static final String PAGE =
      "<!doctype html><html lang=en><title>Shop</title><main>%s\n<img src=old.png></main>";

  @Test
  void theWorkflowInTheDocsFailsOnlyOnANewBarrier(@TempDir Path folder) throws IOException {
    List<String> commands =
        Pattern.compile("run: tools/curbcut/bin/curbcut ([^>\n]*[^> \n])")
            .matcher(Files.readString(Prerequisites.checkout().resolve("docs/exports.md")))
            .results()
            .map(step -> step.group(1))
            .toList();
    String quickly = " --criteria 1.1.1";
    try (User user = new User(folder)) {
      user.write("public/index.html", PAGE.formatted(""));
      assertThat(user.start(commands.get(0)).endsWith(2).err()).contains("accessibility.json");
      user.start("audit public --out audit" + quickly).endsWith(0);
      Files.copy(folder.resolve("audit/findings.json"), folder.resolve("accessibility.json"));

      user.write("public/index.html", PAGE.formatted("<img src=new.png>"));
      assertThat(user.start(commands.get(0) + quickly).endsWith(1).out())
          .contains("1 new, 0 fixed, 1 unchanged");
      assertThat(user.start(commands.get(1)).endsWith(0).out())
          .containsSubsequence("## New", "new.png", "(line 1)", "## Unchanged", "old.png");
      user.start(
              "resume "
                  + user.start("runs --json").endsWith(0).json().at("/0/id").asText()
                  + " --baseline audit")
          .endsWith(0);
    }
  }
}
