package org.curbcut.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.curbcut.core.Settings;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.FolderStore;
import org.curbcut.testing.Prerequisites;
import org.junit.jupiter.api.Test;

/** Runs the browser from a second JVM, which holds a made-up key and is then killed. */
class ChildProcessTest {
  private static final String PLANTED = "planted-not-a-real-key";

  /** Opens a page, says so, and sets the page spinning. */
  static final class Holder {
    public static void main(String[] arguments) {
      Blobs blobs = new Blobs(new FolderStore(Path.of(arguments[0])));
      Browsers browsers =
          new Browsers(Settings.fromEnvironment(), blobs, new SimpleMeterRegistry(), 1, n -> {});
      Tab tab = browsers.open(arguments[1], Duration.ofHours(1));
      System.out.println("ready");
      tab.input().press("a");
    }

    private Holder() {}
  }

  @Test
  void childrenNeitherSeeOurKeysNorOutliveAKill() throws Exception {
    Prerequisites.require(Files.exists(Path.of("/proc/self/environ")), "Linux's /proc");
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Holder.class.getName(),
            TestPages.store().location(),
            TestPages.save("<body onkeydown='for (;;);'>"));
    command.environment().put("OPENAI_API_KEY", PLANTED);
    Process jvm = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    try (var out = new BufferedReader(new InputStreamReader(jvm.getInputStream(), UTF_8))) {
      assertThat(out.readLine()).isEqualTo("ready");
      List<ProcessHandle> children = jvm.descendants().toList();

      assertThat(holdsKey(jvm.toHandle())).isTrue();
      assertThat(children).hasSizeGreaterThan(2).noneMatch(ChildProcessTest::holdsKey);

      jvm.destroyForcibly();
      Processes.awaitEnd(children);
    } finally {
      jvm.destroyForcibly();
    }
  }

  private static boolean holdsKey(ProcessHandle process) {
    try {
      byte[] environment = Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ"));
      return new String(environment, UTF_8).contains(PLANTED);
    } catch (IOException endedOrSandboxed) {
      return false;
    }
  }

  @Test
  void onlyInstallersLearnTheWayToTheNetwork() {
    ProcessBuilder child = new ProcessBuilder();
    child.environment().clear();
    child
        .environment()
        .putAll(Map.of("PATH", "/bin", "https_proxy", "p", "CURBCUT_S3_SECRET_KEY", PLANTED));

    ChildEnvironment.restrictInstaller(child);
    assertThat(child.environment()).containsOnlyKeys("PATH", "https_proxy");
    ChildEnvironment.restrict(child);
    assertThat(child.environment()).containsOnlyKeys("PATH");
  }

  @Test
  void ourListsOfFeaturesHoldAllOfPlaywrights() throws IOException {
    Prerequisites.require(Files.exists(Path.of("/proc/self/cmdline")), "Linux's /proc");
    String command;

    try (Browsers browsers =
        new Browsers(
            Settings.fromEnvironment(),
            new Blobs(TestPages.store()),
            new SimpleMeterRegistry(),
            1,
            notice -> {})) {
      List<ProcessHandle> before = ProcessHandle.current().children().toList();
      browsers.awaitOne();
      ProcessHandle browser =
          ProcessHandle.current()
              .children()
              .filter(driver -> !before.contains(driver))
              .flatMap(ProcessHandle::children)
              .findFirst()
              .orElseThrow();
      command = Files.readString(Path.of("/proc/" + browser.pid() + "/cmdline"));
    }

    for (String flag : List.of("--disable-features", "--enable-features")) {
      List<List<String>> lists =
          Pattern.compile(flag + "=([\\w,]+)")
              .matcher(command)
              .results()
              .map(found -> List.of(found.group(1).split(",")))
              .toList();
      assertThat(lists).as(flag).hasSize(2);
      assertThat(lists.get(1)).containsAll(lists.get(0));
    }
  }
}
