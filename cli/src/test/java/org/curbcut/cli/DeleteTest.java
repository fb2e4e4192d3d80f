package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.core.PrivateFiles;
import org.curbcut.core.Settings;
import org.curbcut.core.Waits;
import org.curbcut.dispatcher.prune.Pruner;
import org.junit.jupiter.api.Test;

/** What real runs leave in the home, who can read it, and how it goes. */
class DeleteTest extends AsAUser {
  @Test
  void aRunIsItsOwnersAloneAndGoesWithAllThatOnlyItUsed() throws IOException {
    Path home = user.folder.resolve("home");
    user.write("site/a.css", "p { color: #aaa }");
    for (String name : List.of("a", "b")) {
      user.write(
          "site/" + name + ".html",
          "<!doctype html><html lang=en><title>Shop</title><link rel=stylesheet href=a.css><nav><a"
              + " href=a.html>Home</a></nav><p>Pale text "
              + name);
    }
    String audit =
        user.start("audit site --criteria 1.4.3,3.2.3 --json")
            .endsWith(0)
            .json()
            .path("id")
            .asText();
    try (Stream<Path> all = Files.walk(home)) {
      assertThat(all)
          .contains(home.resolve("reports/" + audit + "/report.html"))
          .noneMatch(PrivateFiles::isOpen);
    }
    List<String> ofAudit = user.storedKeys();
    String fix =
        user.start("fix site/a.html --out out --json").endsWith(0).json().path("id").asText();
    Path usual = user.write("out/usual", "");
    assertThat(Files.getPosixFilePermissions(usual.resolveSibling("fixed.html")))
        .isEqualTo(Files.getPosixFilePermissions(usual));
    assertThat(user.start("prune --older-than 1d").endsWith(0).out()).contains("nothing to remove");

    user.start("delete", fix).endsWith(0);
    assertThat(user.storedKeys()).filteredOn(key -> !key.startsWith("deleted/")).isEqualTo(ofAudit);
    assertThat(user.folder.resolve("out/fixed.html")).exists();
    assertThat(user.start("prune --older-than 0s").endsWith(0).out())
        .contains("Deleted run " + audit);

    assertThat(user.storedKeys()).allMatch(key -> key.startsWith("deleted/"));
    assertThat(home.resolve("reports")).isEmptyDirectory();
  }

  @Test
  void anAuditWritesItsFilesBesideAPruneOfEveryAge() throws IOException {
    user.write(
        "a.html", "<!doctype html><html lang=en><title>Shop</title><p style=color:#aaa>Pale");
    Settings settings =
        new Settings(Map.of("CURBCUT_HOME", user.folder.resolve("home").toString()));
    Pruner pruner = new Pruner(user.store(), settings, Clock.systemUTC());

    User.Running audit = user.start("audit a.html --criteria 1.4.3 --out out");
    while (audit.process().isAlive()) {
      pruner.prune(Duration.ZERO, false);
      Waits.sleep(Duration.ofMillis(20));
    }

    audit.endsWith(0);
    assertThat(user.results("out").get(0)).containsEntry("result", "true");
  }
}
