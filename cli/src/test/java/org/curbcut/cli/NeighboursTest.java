package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.curbcut.browser.Browsers;
import org.curbcut.browser.Tab;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;
import org.curbcut.core.Settings;
import org.curbcut.core.page.DiskPage;
import org.curbcut.core.page.Display;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.store.Blobs;
import org.curbcut.dispatcher.intake.AuditInput;
import org.curbcut.dispatcher.intake.Intake;
import org.curbcut.dispatcher.intake.ScriptTrial;
import org.curbcut.probes.explore.loading.FileSearch;
import org.curbcut.probes.inspect.Inspection;
import org.curbcut.probes.tool.BrowserInspector;
import org.junit.jupiter.api.Test;

/** What is stored of the folder around a file. */
class NeighboursTest extends AsAUser {
  private static final String BUILDS =
      "<!doctype html><html lang=en><title>Shop</title><p>Shop</p>"
          + "<script>fetch('data/' + 1 + '.json')</script>";

  /** Writes a file whose content is its own, and gives the hash that it would be stored under. */
  private String write(String name) throws IOException {
    return Hashes.of(Files.readAllBytes(user.write("downloads/" + name, "// " + name)));
  }

  @Test
  void ofAFilesFolderOnlyWhatItsScriptsLoadIsStored() throws IOException {
    user.write("downloads/saved.html", Resources.text(getClass(), "built-addresses.html"));
    user.write(
        "downloads/chunk1.js",
        "export const add = (show) => document.body.appendChild(document.createElement('b'))"
            + ".addEventListener('click', () => show('inner'))");
    List<String> used = new ArrayList<>();
    Stream.of(
            "load step hover narrow narrow-click left right key scroll dark timer inner".split(" "))
        .forEach(name -> used.add("img/" + name + ".png"));
    IntStream.range(0, 12).forEach(slide -> used.add("img/slide" + slide + ".png"));
    Stream.of("load", "size-b", "size-c").forEach(id -> used.add("data/" + id + ".json"));
    used.addAll(List.of("panel.html", "demo.html", "img/large.png"));
    List<String> others =
        List.of(
            "private-fetched.html",
            "private-fetched.png",
            "img/private.png",
            "data/private.json",
            "private-prefetched.html",
            "private-linked.html",
            "private-scan.png",
            "private-form.html",
            "private-named.json",
            "private-opened.html");
    Map<String, String> hashes = new HashMap<>();
    for (String name : Stream.concat(used.stream(), others.stream()).toList()) {
      hashes.put(name, write(name));
    }

    User.Running audit =
        user.start("audit downloads/saved.html --criteria 2.4.4,3.3.1,4.1.2 --out out").endsWith(0);

    Blobs blobs = new Blobs(user.store());
    assertThat(hashes.keySet())
        .filteredOn(name -> blobs.has(hashes.get(name)))
        .containsExactlyInAnyOrderElementsOf(used);
    assertThat(audit.out() + audit.err()).doesNotContain("--root");
  }

  @Test
  void fixStoresNothingMoreOfTheRootThatItWidens() throws IOException {
    user.write(
        "downloads/site/page.html",
        BUILDS.replace(" lang=en", "") + "<link rel=stylesheet href=../look.css>");
    List<String> used = List.of(write("look.css"), write("site/data/1.json"));
    List<String> others = List.of(write("passport.png"), write("site/data/2.json"));

    user.start("fix downloads/site/page.html --out out").endsWith(0);

    assertThat(used).allMatch(new Blobs(user.store())::has);
    assertThat(others).noneMatch(new Blobs(user.store())::has);
  }

  @Test
  void theSearchOfASlowPageEndsAtItsLimitAndKeepsTheBrowser() throws IOException {
    // To press them all would take minutes.
    Path file =
        user.write(
            "downloads/slow.html",
            "<!doctype html><html lang=en><title>Slow</title>"
                + "<button>Add</button>".repeat(2000)
                + "<script>let sum = 0; addEventListener('click', () => {"
                + " for (let i = 0; i < 2e7; i++) sum += Math.sin(i) })</script>");
    DiskPage page =
        new DiskPage(file, List.of(), Display.USUAL, path -> Optional.empty(), Set.of());

    try (Browsers browsers =
            new Browsers(
                Settings.fromEnvironment(),
                new Blobs(user.store()),
                new SimpleMeterRegistry(),
                1,
                text -> {});
        Tab tab = browsers.open(page, Duration.ofSeconds(60))) {
      assertThat(FileSearch.run(tab, Duration.ofSeconds(4))).isFalse();
      assertThat(tab.find("button", 1)).hasSize(1);
    }
  }

  @Test
  void aFileThatWasNotForeseenLeavesAGapAndALinkLeadsNowhere() throws IOException {
    Path page = user.write("downloads/saved.html", BUILDS + "<a href=bank.html>Bank</a>");
    write("data/1.json");
    write("bank.html");
    Snapshot snapshot =
        new Intake(user.store(), Clock.systemUTC(), ScriptTrial.NONE, notice -> {})
            .snapshots(AuditInput.read(List.of(page.toString()), List.of(), null))
            .get(page.toRealPath());
    String saved = new Blobs(user.store()).putRecord(snapshot);

    try (BrowserInspector inspector =
            new BrowserInspector(
                Settings.fromEnvironment(),
                user.store(),
                new SimpleMeterRegistry(),
                1,
                text -> {});
        Inspection inspection = inspector.open(saved, saved, Duration.ofSeconds(90))) {
      assertThat(inspection.call("probe_page_language", Json.MAPPER.createObjectNode()).gap())
          .contains("--root", "/data/1.json");
      assertThat(
              inspection
                  .call("preview_link", Json.MAPPER.valueToTree(Map.of("selector", "a")))
                  .gap())
          .contains("was not seen");
    }
  }
}
