package org.curbcut.server.web;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.curbcut.core.InputException;
import org.curbcut.core.Texts;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.review.Decision;
import org.curbcut.server.live.CrawlScope;

/** The first page: the form that starts an audit, and the runs. */
final class HomeScreen {
  private static final int MOST_PAGES = 2000;
  private static final FormFields USUAL = new FormFields(Map.of("extent", "page", "pages", "250"));

  private record Line(
      String id,
      String source,
      String started,
      String status,
      int done,
      int rows,
      int violated,
      int undetermined,
      int errors) {}

  private record Choice(String value, String label, boolean chosen) {}

  private final WebBackend backend;

  HomeScreen(WebBackend backend) {
    this.backend = backend;
  }

  WebResponse show(FormFields query) {
    return screen(query, USUAL).answer(200);
  }

  private Screen screen(FormFields query, FormFields form) {
    List<Line> runs =
        backend.runs().stream()
            .map(
                run ->
                    new Line(
                        run.path("id").asText(),
                        (run.path("command").asText().equals("fix") ? "Repair of " : "")
                            + Texts.cut(run.path("source").asText(), 80),
                        Screen.time(Instant.parse(run.path("created_at").asText())),
                        run.path("status").asText(),
                        run.path("done").asInt(),
                        run.path("rows").asInt(),
                        run.path("violated").asInt(),
                        run.path("undetermined").asInt(),
                        run.path("errors").asInt()))
            .toList();
    BiFunction<String, String, Choice> extent =
        (value, label) -> new Choice(value, label, form.get("extent").equals(value));
    return new Screen("home", "Audits")
        .with("runs", ListPage.of(runs, query, "runs"))
        .with("url", form.get("url"))
        .with("pages", form.get("pages"))
        .with("include", form.get("include"))
        .with("budget", form.get("budget"))
        .with("mostPages", MOST_PAGES)
        .with(
            "extents",
            List.of(
                extent.apply("page", "This page or sitemap"),
                extent.apply("sample", "Crawl the site, and audit a sample"),
                extent.apply("all", "Crawl the site, and audit every page")))
        .with("anyModel", !backend.models().isEmpty())
        .with(
            "models",
            backend.models().stream()
                .map(id -> new Choice(id, id, form.get("model").equals(id)))
                .toList());
  }

  WebResponse start(FormFields form) {
    try {
      return WebResponse.seeOther("/visits/" + backend.start(request(form)));
    } catch (InputException e) {
      return screen(USUAL, form).with("complaint", e.getMessage()).answer(400);
    }
  }

  private WebBackend.AuditRequest request(FormFields form) {
    String url = form.get("url");
    if (!Addresses.isWeb(url) || url.length() > Decision.MAX_TEXT) {
      throw new InputException(
          "The address must start with https:// or http://, and have up to "
              + Decision.MAX_TEXT
              + " characters.");
    }
    int pages = form.get("pages").matches("\\d{1,6}") ? Integer.parseInt(form.get("pages")) : 0;
    if (pages < 1 || pages > MOST_PAGES) {
      throw new InputException(
          "The most pages to visit must be a number from 1 to " + MOST_PAGES + ".");
    }
    String model = form.get("model");
    if (!model.isEmpty()
        && (!backend.models().contains(model)
            || !form.get("budget").matches("\\d{1,6}(\\.\\d{1,4})?"))) {
      throw new InputException("Choose a model from the list, with a budget such as 2.50.");
    }
    if (!form.get("cookies").matches("[\\x20-\\x7E]*")) {
      throw new InputException(
          "Write the cookies in ASCII, as name=value with semicolons between.");
    }
    String extent = form.get("extent");
    return new WebBackend.AuditRequest(
        Addresses.checked(url),
        extent.matches("sample|all"),
        extent.equals("sample"),
        pages,
        CrawlScope.checked(
            form.get("include")
                .lines()
                .map(HomeScreen::pattern)
                .filter(line -> !line.isEmpty())
                .toList()),
        model,
        model.isEmpty() ? "" : form.get("budget"),
        form.get("cookies"));
  }

  /** A line may be pasted as a report shows it, in the form of the command's option. */
  private static String pattern(String line) {
    return line.strip().replaceFirst("^--include '(.*)'$", "$1").replace("'\\''", "'");
  }

  Optional<WebResponse> visit(String name) {
    return backend
        .visit(name)
        .map(
            visit -> {
              String failure = visit.failure();
              if (failure != null) {
                return Screen.failure(400, failure);
              }
              return visit.run() == null
                  ? new Screen("visit", "Visiting the site").with("url", visit.url()).answer(200)
                  : WebResponse.seeOther("/runs/" + visit.run());
            });
  }
}
