package org.curbcut.cli.command;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.curbcut.browser.OwnBrowser;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.TextFiles;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.Step;
import org.curbcut.core.store.Blobs;
import org.curbcut.crawl.Access;
import org.curbcut.crawl.AddressRules;
import org.curbcut.crawl.LiveSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How live pages are reached. */
final class AccessOptions {
  @Option(
      names = "--steps",
      paramLabel = "FILE",
      description = "YAML with steps that sign in, and that reach states such as an open dialog.")
  private @Nullable Path steps;

  @Option(
      names = "--storage-state",
      paramLabel = "FILE",
      description = "Cookies and storage, as Playwright saves them.")
  private @Nullable Path storageState;

  @Option(
      names = "--header",
      paramLabel = "'NAME: VALUE'",
      description = "Sent to the named origins only. Or one a line in $$CURBCUT_HEADERS.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--cookie",
      paramLabel = "NAME=VALUE",
      description = "Set for the named origins. Or in $$CURBCUT_COOKIES, with semicolons between.")
  private List<String> cookies = new ArrayList<>();

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "The most live pages to open in a second (default: ${DEFAULT-VALUE}).")
  private double rate = 2;

  @Option(names = "--insecure", description = "Accept a certificate that nobody vouches for.")
  private boolean insecure;

  @Option(
      names = "--public-only",
      description =
          "Refuse even a named address if it is private and not in $$CURBCUT_PRIVATE_HOSTS.")
  private boolean publicOnly;

  boolean given() {
    return steps != null || storageState != null || !headers.isEmpty() || !cookies.isEmpty();
  }

  /** {@code first} is the address that paths in the file start from. */
  StepsFile steps(String first, Settings settings) {
    return steps == null
        ? StepsFile.EMPTY
        : StepsFile.read(steps, Addresses.origin(first), settings);
  }

  /** {@code named} are the addresses that the user gave. */
  LiveSession visitor(
      List<String> named,
      StepsFile script,
      Blobs blobs,
      int pageSeconds,
      Settings settings,
      Terminal terminal) {
    if (!(rate >= 0.01 && rate <= 100)) {
      throw new InputException("--rate must be from 0.01 to 100.");
    }
    List<String> listed =
        new ArrayList<>(split(settings.get("CURBCUT_PRIVATE_HOSTS").stream(), "[,\\s]"));
    if (!publicOnly) {
      Stream<String> scripted =
          Stream.concat(
                  script.login().stream(), script.byName().values().stream().flatMap(List::stream))
              .map(Step::address)
              .filter(Objects::nonNull);
      Stream.concat(named.stream(), scripted).map(AddressRules::entry).forEach(listed::add);
    }
    Access access =
        new Access(
            named.stream().map(Addresses::origin).distinct().toList(),
            pairs(
                "header",
                ":",
                split(
                    Stream.concat(settings.get("CURBCUT_HEADERS").stream(), headers.stream()),
                    "\n")),
            pairs(
                "cookie",
                "=",
                split(
                    Stream.concat(settings.get("CURBCUT_COOKIES").stream(), cookies.stream()),
                    ";")),
            storageState == null ? null : state(storageState),
            script.login(),
            insecure);
    return new LiveSession(
        new OwnBrowser(settings, terminal::notice),
        new AddressRules(listed),
        access,
        blobs,
        Duration.ofSeconds(pageSeconds),
        Duration.ofMillis(Math.round(1000 / rate)));
  }

  private static List<String> split(Stream<String> texts, String between) {
    return texts
        .flatMap(text -> Stream.of(text.split(between, -1)))
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .toList();
  }

  /** An error does not quote the text, which may be a secret. */
  private static Map<String, String> pairs(String what, String sign, List<String> written) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (int i = 0; i < written.size(); i++) {
      String[] parts = written.get(i).split(sign, 2);
      if (parts.length < 2
          || !parts[0].strip().matches("[\\w!#$%&'*+.^`|~-]+")
          || !parts[1].matches("[\\t\\x20-\\x7E]*")) {
        throw new InputException(
            "Write %s %d as NAME%sVALUE, in ASCII.".formatted(what, i + 1, sign));
      }
      pairs.put(parts[0].strip(), parts[1].strip());
    }
    return pairs;
  }

  private static String state(Path file) {
    String wrong =
        file
            + " is not a Playwright storage state: it must be a JSON object with cookies or"
            + " origins.";
    try {
      JsonNode state = Json.MAPPER.readTree(TextFiles.read("the storage state", file));
      if (!state.path("cookies").isArray() && !state.path("origins").isArray()) {
        throw new InputException(wrong);
      }
      return Json.compact(state);
    } catch (JsonProcessingException quotesTheFile) {
      throw new InputException(wrong);
    }
  }
}
