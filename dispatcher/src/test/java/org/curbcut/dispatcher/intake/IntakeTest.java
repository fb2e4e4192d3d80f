package org.curbcut.dispatcher.intake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.label.Labels;
import org.curbcut.core.page.AssetIndex;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Limits;
import org.curbcut.core.run.Method;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.FolderStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntakeTest {
  private static final String PAGE = "<!doctype html><p>Hello";
  private static final Brief BRIEF =
      new Brief(List.of(Condition.of(Method.AXE, null)), Limits.DEFAULT, "", Map.of());

  @TempDir Path top;
  private final List<String> notices = new ArrayList<>();

  private final List<Path> tried = new ArrayList<>();

  private Path write(String name, String content) throws IOException {
    Files.createDirectories(top.resolve(name).getParent());
    return Files.writeString(top.resolve(name), content);
  }

  private Workload audit(String name) {
    return AuditInput.read(
        List.of(top.resolve(name).toString()), Catalog.select(List.of("1.1.1")), null);
  }

  private Workload bench(String rows) throws IOException {
    return BenchInput.read(
        write("site/labels.csv", "page,criterion,label\n" + rows), List.of(), null);
  }

  private RunStore accept(Workload workload) {
    return new Intake(
            new FolderStore(top.resolve("data")),
            Clock.systemUTC(),
            pages -> pages.forEach(page -> tried.add(page.file())),
            notices::add)
        .accept(workload, BRIEF, null, false);
  }

  private Predicate<String> served(Workload workload) {
    RunStore run = accept(workload);
    Snapshot snapshot =
        run.blobs().getRecord(run.manifest().pages().get(0).snapshot(), Snapshot.class);
    AssetIndex index = run.blobs().getRecord(snapshot.assets(), AssetIndex.class);
    return path -> index.find(path).isPresent();
  }

  @Test
  void storesWebFilesUnderTheRootAndNothingElse() throws IOException {
    write("site/pages/a.html", PAGE);
    for (String name :
        List.of(
            "site/css/a.css",
            "site/data.json",
            "site/.env.js",
            "site/.git/x.js",
            "site/notes.txt",
            "outside/secret.js")) {
      write(name, "{}");
    }
    Path labels =
        write(
            "site/truth.json",
            "[{\"page\": \"pages/a.html\", \"criterion\": \"1.1.1\", \"label\": true}]");
    write("site/account.json", "{\"private_key\": \"made up\"}");
    Files.copy(labels, top.resolve("site/copy.json"));
    Files.createSymbolicLink(top.resolve("site/labels.js"), labels);
    Files.createSymbolicLink(top.resolve("site/leak.js"), top.resolve("outside/secret.js"));
    Files.createSymbolicLink(top.resolve("site/leaks"), top.resolve("outside"));
    Files.createSymbolicLink(top.resolve("site/env.js"), top.resolve("site/.env.js"));
    Files.createSymbolicLink(top.resolve("site/notes.js"), top.resolve("site/notes.txt"));
    Files.createSymbolicLink(top.resolve("site/styles"), top.resolve("site/css"));
    Files.createSymbolicLink(top.resolve("site/loop"), top.resolve("site"));
    assertThat(served(BenchInput.read(labels, List.of(), top.resolve("site"))))
        .accepts("css/a.css", "styles/a.css", "data.json")
        .rejects(
            "account.json",
            "truth.json",
            "copy.json",
            "labels.js",
            "leak.js",
            "leaks/secret.js",
            ".env.js",
            "env.js",
            ".git/x.js",
            "notes.txt",
            "notes.js");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x.png | true | <img src=" ./x.png?v=1#a">
          x.png | true | <img src="../../x.png">
          x.png | true | <picture><source srcset="y.png 1x,x.png 2x"></picture>
          x.png | true | <video poster=/x.png></video>
          x.png | true | <p style="background: URL( 'x.png' )">
          x.png | true | <style>p { background: image-set("y.png" 1x, "x.png" 2x) }</style>
          x.png | true | <iframe srcdoc="<img src=x.png>"></iframe>
          x.png | true | <object data=frame.html></object>
          x.png | true | <link rel=stylesheet href=in/first.css>
          x.svg | true | <svg><use xlink:href="x.svg#icon"/></svg>
          x.vtt | true | <video><track src=x.vtt></video>
          x.js | true | <script type=importmap>{"imports": {"x": "./x.js"}}</script>
          in/x.png | true | <base href=in/><img src=x.png>
          in/x.png | true | <link rel=stylesheet href=in/first.css><p style="--a: url(x.png)">
          in/index.html | true | <iframe src=in/></iframe>
          x.html | false | <a href=x.html>Next</a><map><area href=x.html></map>
          x.png | false | <a href=x.png download>Save</a><svg><a href=x.png /></svg>
          x.html | false | <form action=x.html><button formaction=x.html></form>
          x.html | false | <meta http-equiv=refresh content="0; url=x.html">
          x.html | false | <link rel=next href=x.html><link rel=prefetch href=x.html>
          x.html | false | <iframe src=frame.html></iframe>
          x.png | false | <!-- <img src=x.png> --><p data-src=x.png>x.png "x.png"
          x.png | false | <style>/* url(x.png) */ p::after { content: "url(x.png)" }</style>
          x.json | false | <script>const name = "x.json"</script>
          x.png | false | <base href=https://example.org/><img src=x.png>
          .x.png | false | <img src=.x.png>
          """)
  void ofAFilesFolderOnlyWhatItUsesIsStored(String file, boolean used, String markup)
      throws IOException {
    write("site/a.html", markup);
    write("site/frame.html", "<img src=x.png><a href=x.html>Next</a>");
    write("site/in/first.css", "@import 'second.css';");
    write("site/in/second.css", "p { background: url(../x.png) }");
    write("site/" + file, "{}");
    write("site/passport.jpg", "private");
    Predicate<String> served = served(audit("site/a.html"));
    assertThat(served.test(file)).isEqualTo(used);
    assertThat(served).rejects("passport.jpg");
    assertThat(tried).isEmpty();
  }

  @Test
  void aLinkLeadsOnlyToAListedPageWhicheverCriteriaAreChosen() throws IOException {
    write("site/a.html", "<a href=b.html>B</a><a href=unlisted.html>U</a>");
    write("site/b.html", "<img src=b.png>");
    for (String name : List.of("b.png", "c.html", "unlisted.html")) {
      write("site/" + name, PAGE);
    }
    Path labels =
        write(
            "site/labels.csv",
            "page,criterion,label\na.html,1.1.1,true\nb.html,1.4.3,true\nc.html,1.4.3,true");
    assertThat(served(BenchInput.read(labels, Catalog.select(List.of("1.1.1")), null)))
        .accepts("a.html", "b.html", "b.png")
        .rejects("c.html", "unlisted.html");
  }

  @Test
  void aPageIsTriedOnlyIfItsScriptsCouldLoadAFileThatIsThere() throws IOException {
    Path page = write("site/a.html", "<iframe src=frame.html></iframe>");
    write("site/frame.html", "<script src=a.js></script>");
    write("site/a.js", "fetch(name + '.json')");
    accept(audit("site/a.html"));
    write("site/b.json", "{}");
    accept(audit("site"));
    assertThat(tried).isEmpty();
    accept(audit("site/a.html"));
    assertThat(tried).containsExactly(page.toRealPath());
  }

  @Test
  void noMarkupBreaksTheSearchOrLeadsOutOfTheRoot() throws IOException {
    write("outside.png", "private");
    RootFolder folder = new RootFolder(write("site/a.html", "").getParent().toRealPath(), null);
    List<String> parts =
        List.of(
            "<img src=",
            "<style>",
            "<base href=",
            "<img srcset=",
            "url(",
            ")",
            "'",
            "\"",
            "\\",
            "/",
            "..",
            "../",
            "%2e%2e",
            "%2f",
            "%00",
            "%",
            "\\ffffff",
            "/*",
            "--a:",
            ">",
            " ",
            "outside.png");
    Random random = new Random(1);
    for (int i = 0; i < 500; i++) {
      UsedFiles used = new UsedFiles(folder);
      String markup = random.ints(12, 0, parts.size()).mapToObj(parts::get).collect(joining());
      var unused = used.addPage(Files.writeString(folder.root().resolve("a.html"), markup));
      assertThat(used.asked().values().stream().flatMap(Optional::stream))
          .as(markup)
          .containsOnly(folder.root().resolve("a.html"));
    }
  }

  @Test
  void anEarlierReportIsNeitherPageNorAsset() throws IOException {
    write("site/a.html", PAGE);
    for (String name : List.of("report.html", "results.csv", "score.json", "traces/t.json")) {
      write("site/out/" + name, PAGE);
    }
    write("site/node_modules/lib/demo.html", PAGE);
    assertThat(audit("site").pages())
        .extracting(Workload.Page::name)
        .containsExactly(top.resolve("site/a.html").toString());
    assertThat(served(audit("site")))
        .rejects("out/report.html", "out/score.json", "out/traces/t.json");
  }

  @Test
  void warnsOfAStyleSheetOutsideTheRoot() throws IOException {
    write("site/pages/a.html", "<link rel=stylesheet href=../a.css>");
    write("site/a.css", "");
    accept(audit("site/pages/a.html"));
    assertThat(notices).singleElement().asString().contains("a.css", "--root");
  }

  @Test
  void ofAHugeFolderOnlyTheUsedFilesAreStored() throws IOException {
    write("site/a.html", "<link rel=stylesheet href='css/my%20look.css?v=1'>");
    write("site/css/my look.css", "p { background: url(../dot.png) }");
    write("site/dot.png", "x");
    for (int i = 0; i < RootFolder.MAX_FILES; i++) {
      write("site/photos/" + i + ".png", "x");
    }
    assertThat(served(audit("site"))).accepts("css/my look.css", "dot.png").rejects("photos/1.png");
    assertThat(notices).singleElement().asString().contains("too large");
  }

  @Test
  void whatAWorkerReadsHoldsNoFileNameOrLabel() throws IOException {
    write("site/surely-fails.html", PAGE);
    RunStore run = accept(bench("surely-fails.html,1.1.1,true"));
    Snapshot snapshot =
        run.blobs().getRecord(run.manifest().pages().get(0).snapshot(), Snapshot.class);
    assertThat(
            Json.compact(
                List.of(
                    run.brief(),
                    snapshot,
                    run.blobs().getRecord(snapshot.assets(), AssetIndex.class))))
        .doesNotContain("surely-fails", "violated");
    assertThat(run.labels().orElseThrow().entries())
        .containsExactly(new Labels.Entry("p1", "1.1.1", true, Map.of()));
  }

  @Test
  void aRepeatedRowCountsOnce() throws IOException {
    write("site/in/a.html", PAGE);
    assertThat(
            bench("in/a.html,1.1.1,true\n./in/a.html,1.1.1,true\nin\\a.html,1.4.3,false").pages())
        .singleElement()
        .satisfies(page -> assertThat(page.criteria()).containsExactly("1.1.1", "1.4.3"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gone.html,1.1.1,true | does not exist",
        "scan.html,1.1.1,true | is a PDF",
        "empty.html,1.1.1,true | is empty",
        "photo.png,1.1.1,true | is a binary file",
        "labels.csv,1.1.1,true | is not HTML",
        "../outside.html,1.1.1,true | outside the root folder",
        "ftp://example.org/,1.1.1,true | is a URL",
        "./a.html,1.1.1,false | contradicts line 2"
      })
  void aBadRowIsRefusedWithItsLine(String row, String cause) throws IOException {
    write("site/a.html", PAGE);
    write("outside.html", PAGE);
    write("site/scan.html", "%PDF-1.7\n");
    write("site/empty.html", "\n");
    write("site/photo.png", "PNG\0\0");
    assertThatThrownBy(() -> bench("a.html,1.1.1,true\n" + row))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("labels.csv, line 3", cause);
  }
}
