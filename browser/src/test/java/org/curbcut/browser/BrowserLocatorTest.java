package org.curbcut.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.store.Blobs;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrowserLocatorTest {
  @TempDir Path folder;

  private Path program(String name, String script) throws IOException {
    Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + script);
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  private Settings settings(Map<String, String> more) {
    Map<String, String> environment = new HashMap<>(more);
    environment.put("PATH", folder.toString());
    environment.put("CURBCUT_CACHE", folder.resolve("cache").toString());
    return new Settings(environment);
  }

  @Test
  void prefersTheConfiguredBrowserThenTheHeadlessShell() throws IOException {
    assertThat(BrowserLocator.find(settings(Map.of()))).isEmpty();
    assertThat(folder).isEmptyDirectory();

    Path chrome = program("google-chrome", "");
    assertThat(BrowserLocator.find(settings(Map.of()))).contains(chrome);
    Path shell = program("chromium-headless-shell", "");
    assertThat(BrowserLocator.find(settings(Map.of()))).contains(shell);
    assertThat(BrowserLocator.find(settings(Map.of("CURBCUT_BROWSER", chrome.toString()))))
        .contains(chrome);
  }

  @Test
  void aConfiguredBrowserThatCannotRunIsAnErrorEvenWithAnotherAtHand() throws IOException {
    program("chromium", "");

    assertThatThrownBy(() -> BrowserLocator.find(settings(Map.of("CURBCUT_BROWSER", "/no/such"))))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("CURBCUT_BROWSER is /no/such");
  }

  @Test
  void namesTheCommandWhenItMayNotInstall() throws IOException {
    program("apt-get", "");
    Settings settings = settings(Map.of("CURBCUT_INSTALL_BROWSER", "false"));

    assertThatThrownBy(() -> BrowserLocator.ensure(settings, notice -> {}))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("apt-get install -y --no-install-recommends chromium-headless-shell");
  }

  @Test
  void installsOnceForTwoCallersAndSaysHowToOptOut() throws Exception {
    Assumptions.assumeTrue(BrowserLocator.isRoot(), "Only root installs with apt");
    program(
        "apt-get",
        """
        cd "$(dirname "$0")"
        echo "$DEBIAN_FRONTEND $*" >> calls
        case "$*" in *" install "*) cp apt-get chromium-headless-shell;; esac
        """);
    List<String> notices = new CopyOnWriteArrayList<>();
    Supplier<Path> ensure = () -> BrowserLocator.ensure(settings(Map.of()), notices::add);

    CompletableFuture<Path> other = CompletableFuture.supplyAsync(ensure);
    assertThat(ensure.get()).isEqualTo(other.get()).hasFileName("chromium-headless-shell");
    assertThat(notices).singleElement().asString().contains("CURBCUT_INSTALL_BROWSER=false");
    assertThat(Files.readAllLines(folder.resolve("calls")))
        .hasSize(2)
        .allMatch(call -> call.startsWith("noninteractive"));
  }

  @Test
  void aBrowserThatDoesNotStartIsReportedWithItsOwnWords() throws IOException {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.put(
        "CURBCUT_BROWSER", program("broken", "echo libnss3 is missing >&2; exit 1").toString());

    try (Browsers browsers =
        new Browsers(
            new Settings(environment),
            new Blobs(TestPages.store()),
            new SimpleMeterRegistry(),
            1,
            n -> {})) {
      assertThatThrownBy(browsers::version)
          .isInstanceOf(InspectionException.class)
          .hasMessageContaining("did not start")
          .hasMessageContaining("CURBCUT_BROWSER");
    }
  }
}
