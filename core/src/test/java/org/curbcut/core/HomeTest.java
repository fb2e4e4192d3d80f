package org.curbcut.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.core.store.ObjectStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {
  private static final String RUN = "20261231-102902-44b397";

  @TempDir Path top;

  private static Settings at(Path home) {
    return new Settings(Map.of("CURBCUT_HOME", home.toString()));
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  /** Writes empty files below {@link #top}, which everyone can read. */
  private void writeOpen(String... files) throws IOException {
    for (String name : files) {
      Files.createDirectories(top.resolve(name).getParent());
      Files.createFile(top.resolve(name));
    }
    try (Stream<Path> all = Files.walk(top)) {
      for (Path path : all.toList()) {
        Files.setPosixFilePermissions(
            path,
            PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwxr-xr-x" : "rw-r--r--"));
      }
    }
  }

  @Test
  void allThatIsNewIsTheOwnersAlone() throws IOException {
    Path home = top.resolve("home");
    ObjectStore store = ObjectStore.open(at(home));
    store.put("a/b/c", new byte[1]);
    assertThat(store.putIfAbsent("a/d", new byte[1])).isTrue();
    assertThat(new Home(at(home)).prepareLog()).exists();

    try (TemporaryFolder scratch = new TemporaryFolder(home.resolve("tmp"), "");
        Stream<Path> all = Files.walk(home)) {
      assertThat(all).contains(scratch.path()).noneMatch(PrivateFiles::isOpen);
    }
  }

  @Test
  void anOldHomeIsClosedThroughALinkAndWithoutAWalk() throws IOException {
    writeOpen("old/store/blobs/a", "old/reports/" + RUN + "/report.html", "old/curbcut.log");

    ObjectStore store =
        ObjectStore.open(at(Files.createSymbolicLink(top.resolve("link"), top.resolve("old"))));

    assertThat(store.exists("blobs/a")).isTrue();
    assertThat(Stream.of("", "store", "reports", "curbcut.log").map(top.resolve("old")::resolve))
        .noneMatch(PrivateFiles::isOpen);
    assertThat(mode(top.resolve("old/store/blobs/a"))).isEqualTo("rw-r--r--");
  }

  @Test
  void theUsersOwnThingsInTheHomeStayAsTheyAre() throws IOException {
    writeOpen(
        "store/blobs/a",
        "reports/" + RUN + "/report.html",
        "reports/sales/a.pdf",
        "tmp/draft/a",
        "kafka/a",
        "notes.txt");

    new Home(at(top)).restrict();

    assertThat(mode(top.resolve("store"))).isEqualTo("rwx------");
    assertThat(mode(top.resolve("reports/" + RUN))).isEqualTo("rwx------");
    assertThat(
            Stream.of("", "reports", "reports/sales", "tmp", "tmp/draft", "kafka", "notes.txt")
                .map(top::resolve))
        .allMatch(PrivateFiles::isOpen);
  }

  @Test
  void aVolumeThatBelongsToAGroupStaysOpenToIt() throws IOException {
    writeOpen("store/blobs/a");
    Files.setAttribute(top, "unix:mode", Integer.parseInt("2775", 8));

    new Home(at(top)).restrict();

    assertThat(mode(top)).isEqualTo("rwxrwxr-x");
    assertThat(mode(top.resolve("store"))).isEqualTo("rwx------");
  }
}
