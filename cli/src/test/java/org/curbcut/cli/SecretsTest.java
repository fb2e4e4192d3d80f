package org.curbcut.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.curbcut.testing.Prerequisites;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.Test;

class SecretsTest extends AsAUser {
  private static final String KEY = "sk-planted-4f9a1c7e5b";

  @Test
  void theKeyIsStoredNowhereAndTheModelSeesNoLabelOrFileName() throws IOException {
    Prerequisites.require(
        Files.exists(Path.of("/proc/self/environ")), "/proc, to read our browser's environment");
    user.writeSite(0);
    user.write(
        "site/truth.json",
        "[{\"page\": \"hidden-folder/hidden-name.html\", \"criterion\": \"1.1.1\", \"label\": true,"
            + " \"vendor\": \"hidden-vendor\"}]");
    user.write("outside.js", "document.title = 'hidden-outside'");
    user.write(
        "site/hidden-folder/hidden-name.html",
        """
        <!doctype html><html lang=en><title>Shop</title><img src=../disc.svg alt="A teal disc"><p></p>
        <script>
          const seen = [location.href, document.referrer];
          for (const path of ["../disc.svg", "../truth.json", "../labels.csv", "../../outside.js", "../..%2foutside.js"]) {
            const request = new XMLHttpRequest();
            request.open("GET", path, false);
            request.send();
            seen.push(path + " gave " + request.status);
          }
          document.querySelector("p").textContent = seen.join(", ");
        </script>
        """);
    user.environment.put("CURBCUT_API_KEY", KEY);
    CompletableFuture<User.Running> bench = new CompletableFuture<>();
    List<String> childEnvironments = new CopyOnWriteArrayList<>();
    try (ScriptedModel model =
        new ScriptedModel(
            request -> {
              bench
                  .join()
                  .process()
                  .descendants()
                  .forEach(child -> childEnvironments.add(environment(child)));
              return switch (request.turn()) {
                case 1 -> ScriptedModel.call("get_dom", "{}", "get_accessibility_tree", "{}");
                case 2 -> ScriptedModel.text("I was sent " + request.authorization(), "stop");
                default -> new ScriptedModel.Answer(400, "Refused: " + request.authorization());
              };
            })) {
      bench.complete(
          user.start("bench site/truth.json --method worker --out out" + User.model(model)));
      bench.join().endsWith(3);

      assertThat(model.requests())
          .hasSize(3)
          .allMatch(request -> request.authorization().equals("Bearer " + KEY));
      assertThat(model.requests().get(2).body().toString())
          .contains(
              "disc.svg gave 200",
              "truth.json gave 404",
              "labels.csv gave 404",
              "/outside.js gave 404",
              "2foutside.js gave 404")
          .doesNotContain("hidden-", KEY);
    }
    assertThat(childEnvironments)
        .anyMatch(variables -> variables.contains("="))
        .noneMatch(variables -> variables.contains(KEY));
    try (Stream<Path> files = Files.walk(user.folder)) {
      assertThat(files.filter(Files::isRegularFile).toList())
          .anyMatch(file -> file.endsWith("curbcut.log"))
          .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain(KEY));
    }
  }

  private static String environment(ProcessHandle child) {
    try {
      return Files.readString(Path.of("/proc/" + child.pid() + "/environ"), ISO_8859_1);
    } catch (IOException ended) {
      return "";
    }
  }
}
