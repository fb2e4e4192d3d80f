package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.curbcut.core.Json;
import org.curbcut.core.PrivateFiles;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens a store from each released format. Each folder holds a run as that format stored it, with a
 * scripted model's verdicts, and the results and score that it gave. Never regenerate one.
 */
class StoredFormatTest extends AsAUser {
  static IntStream formats() {
    return IntStream.rangeClosed(1, Json.FORMAT);
  }

  /** Makes the store the user's own, and returns its run's id. */
  private String copy(int format) throws IOException {
    Path kept = Prerequisites.checkout().resolve("cli/src/test/resources/format-" + format);
    try (Stream<Path> files = Files.walk(kept)) {
      for (Path file : files.toList()) {
        Files.copy(file, user.folder.resolve("home").resolve(kept.relativize(file).toString()));
      }
    }
    return user.start("runs --json").endsWith(0).json().path(0).path("id").asText();
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aStoredRunOpensWhole(int format) throws IOException {
    String id = copy(format);
    assertThat(user.start("prune --json").endsWith(0).json().at("/total/objects").asInt(-1))
        .isZero();

    user.start("resume " + id + " --out out").endsWith(3);

    List<Map<String, String>> then = user.results("home");
    assertThat(then).isNotEmpty();
    assertThat(user.results("out"))
        .zipSatisfy(then, (now, row) -> assertThat(now).containsAllEntriesOf(row));
    assertThat(user.score("out").properties()).containsAll(user.score("home").properties());
    assertThat(user.folder.resolve("out/report.html"))
        .content()
        .contains("Scripted reading.", "data:image/png");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void aStoredRunIsClosedToOthersAndDeletedWhole(int format) throws IOException {
    String id = copy(format);
    assertThat(PrivateFiles.isOpen(user.folder.resolve("home/store"))).isFalse();

    user.start("delete", id).endsWith(0);

    assertThat(user.storedKeys()).containsExactly("deleted/" + id);
  }

  @ParameterizedTest
  @MethodSource("formats")
  void pruneRemovesWhatAnEarlierDeleteLeft(int format) throws IOException {
    String id = copy(format);
    new RunStore(user.store(), id).purge();
    user.write("home/store/deleted/" + id, "{\"format\":1,\"at\":\"" + Instant.now() + "\"}");
    Path report = user.write("home/reports/" + id + "/report.html", "");

    user.start("prune").endsWith(0);

    assertThat(user.storedKeys()).containsExactly("deleted/" + id);
    assertThat(report.getParent()).doesNotExist();
  }
}
