package org.curbcut.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The benchmarks' peer: the least that runs axe-core on pages. Arguments: a browser, then pages.
 */
public final class BareAxe {
  private static final String COUNT_VIOLATIONS =
      """
      axe.run({runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]})
        .then((results) => results.violations.length)
      """;

  private BareAxe() {}

  public static void main(String... args) throws IOException {
    String axe;
    try (InputStream in = BareAxe.class.getResourceAsStream("/axe.min.js")) {
      axe = new String(in.readAllBytes(), UTF_8);
    }
    var options =
        new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1"));
    try (Playwright playwright = Playwright.create(options)) {
      var browser =
          playwright
              .chromium()
              .launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of(args[0])));
      for (String file : List.of(args).subList(1, args.length)) {
        try (Page page = browser.newPage()) {
          page.navigate(Path.of(file).toUri().toString());
          page.evaluate(axe);
          System.out.println(file + ": " + page.evaluate(COUNT_VIOLATIONS) + " rules violated");
        }
      }
    }
  }
}
