package org.curbcut.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;

/**
 * Repairs pages, and checks each result from outside: by a new audit, by axe-core alone, and by its
 * pixels.
 */
public final class Fixes {
  private Fixes() {}

  private record Seen(Map<String, Integer> violations, String text, String picture) {}

  /**
   * The arguments are a browser, a folder for the results, a folder of pages, and options of {@code
   * fix}.
   */
  public static void main(String[] args) throws Exception {
    Path out = Path.of(args[1]);
    List<Path> pages;
    try (Stream<Path> files = Files.list(Path.of(args[2]))) {
      pages = files.filter(file -> file.toString().endsWith(".html")).sorted().toList();
    }
    List<String> options = List.of(args).subList(3, args.length);
    int violated = 0;
    int repaired = 0;
    try (Playwright playwright =
        Playwright.create(
            new Playwright.CreateOptions()
                .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))) {
      Browser browser =
          playwright
              .chromium()
              .launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of(args[0])));
      for (Path page : pages) {
        Path own = out.resolve(page.getFileName().toString().replace(".html", ""));
        long start = System.nanoTime();
        JsonNode log = fix(page, own, options);
        long seconds = (System.nanoTime() - start) / 1_000_000_000;
        Path fixed = own.resolve("fixed.html");
        // The second repair starts with an audit of the written files.
        JsonNode again = fix(fixed, Path.of(own + "-again"), options);
        Seen before = see(browser, page);
        Seen after = see(browser, fixed);
        Set<String> was = violated(log);
        Set<String> is = violated(again);
        violated += was.size();
        repaired += log.path("repaired_rows").asInt();
        System.out.printf(
            "%s: %d s, $%s; violated %d -> %d, repaired %d, gained %s; score %s -> %s, undetermined"
                + " %s -> %s; %s%n  axe nodes %d -> %d, grown %s; same text %s; same pixels %s;"
                + " second fix changes %s%n",
            page.getFileName(),
            seconds,
            log.path("cost_usd"),
            was.size(),
            is.size(),
            log.path("repaired_rows").asInt(),
            is.stream().filter(row -> !was.contains(row)).toList(),
            log.at("/scores/0/before/score"),
            log.at("/scores/0/after/score"),
            log.at("/scores/0/before/undetermined"),
            log.at("/scores/0/after/undetermined"),
            log.path("decisions").findValuesAsText("outcome").stream()
                .collect(
                    Collectors.groupingBy(outcome -> outcome, TreeMap::new, Collectors.counting())),
            total(before),
            total(after),
            after.violations().keySet().stream()
                .filter(
                    rule ->
                        after.violations().get(rule) > before.violations().getOrDefault(rule, 0))
                .toList(),
            before.text().equals(after.text()),
            before.picture().equals(after.picture()),
            Files.mismatch(fixed, Path.of(own + "-again", "fixed.html")) < 0
                ? "nothing"
                : "SOMETHING");
      }
    }
    System.out.printf("Repaired %d of %d violated rows.%n", repaired, violated);
  }

  private static JsonNode fix(Path page, Path out, List<String> options) throws Exception {
    List<String> command =
        new ArrayList<>(List.of("./curbcut", "fix", page.toString(), "--json", "--out=" + out));
    command.addAll(options);
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    byte[] said = process.getInputStream().readAllBytes();
    if (process.waitFor() != 0) {
      throw new IllegalStateException(
          String.join(" ", command) + " ended with " + process.exitValue());
    }
    return Json.MAPPER.readTree(said);
  }

  private static Set<String> violated(JsonNode log) {
    return log.path("rows")
        .valueStream()
        .filter(row -> row.at("/before/result").asText().equals("true"))
        .map(row -> row.path("criterion").asText())
        .collect(Collectors.toSet());
  }

  private static int total(Seen seen) {
    return seen.violations().values().stream().mapToInt(count -> count).sum();
  }

  /** Opens the file from the disk, as a user would, with no network. */
  private static Seen see(Browser browser, Path file) {
    try (BrowserContext context =
        browser.newContext(new Browser.NewContextOptions().setOffline(true))) {
      Page page = context.newPage();
      page.navigate(file.toUri().toString());
      String picture = Hashes.of(page.screenshot(new Page.ScreenshotOptions().setFullPage(true)));
      Map<String, Integer> violations = new TreeMap<>();
      page.evaluate(Resources.text(Fixes.class, "/axe.min.js"));
      // Every rule that is on by default, best practices included.
      Json.MAPPER
          .valueToTree(
              page.evaluate(
                  "axe.run().then(all => all.violations.map(rule => [rule.id,"
                      + " rule.nodes.length]))"))
          .forEach(rule -> violations.put(rule.path(0).asText(), rule.path(1).asInt()));
      // A skip link is out of sight until it has focus.
      page.evaluate("document.querySelector('a.skip-to-content')?.remove()");
      return new Seen(violations, page.innerText("body"), picture);
    }
  }
}
