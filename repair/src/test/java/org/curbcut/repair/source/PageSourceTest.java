package org.curbcut.repair.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.curbcut.browser.TestPages;
import org.curbcut.core.repair.Repair;
import org.curbcut.core.store.Blobs;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;

class PageSourceTest {
  private static String edited(String html, Edit... edits) {
    return new String(new PageSource(html.getBytes(ISO_8859_1)).with(List.of(edits)), ISO_8859_1);
  }

  @Test
  void onlyTheAttributeChanges() {
    String html = "<P>caf\u00e9\r\n<IMG SRC=a/ ALT='x' onfocus = blur()\r\n>";
    int image = html.indexOf("<IMG") + 1;
    assertThat(
            edited(
                html,
                new Edit.Attribute(image, "alt", "\"><b>\u00e9"),
                new Edit.Attribute(image, "onfocus", null),
                new Edit.Attribute(image, "id", "i")))
        .isEqualTo("<P>caf\u00e9\r\n<IMG SRC=a/ ALT=\"&quot;&gt;&lt;b&gt;&#233;\" id=\"i\"\r\n>");
  }

  @Test
  void aPageWithNoRootHeadOrBodyTagGetsItsAdditionsInOrder() {
    Edit link = new Edit.Addition(false, "a", Map.of("href", "#m"), "Skip");
    Edit title = new Edit.Addition(true, "title", Map.of(), "</title>");
    assertThat(
            edited(
                "\u00ef\u00bb\u00bf<!doctype html><meta charset=utf-8><p>x",
                link,
                title,
                new Edit.Attribute(PageSource.ROOT, "lang", "en")))
        .isEqualTo(
            "\u00ef\u00bb\u00bf<!doctype html><html lang=\"en\"><meta"
                + " charset=utf-8><title>&lt;/title&gt;</title><a href=\"#m\">Skip</a><p>x");
  }

  @Test
  void aTitlesTextIsReplaced() {
    assertThat(edited("<title>Un</b>titled</title><p>x", new Edit.Text(1, "Fares")))
        .isEqualTo("<title>Fares</title><p>x");
  }

  @Test
  void inXhtmlAnElementThatClosesItselfHidesNothing() {
    String page = "<html><head><script src='a.js'/></head><body><img src='a.png'/></body></html>";
    List<Edit> edits =
        List.of(
            new Edit.Attribute(page.indexOf("<img") + 1, "alt", "A"), Edit.Addition.style("p {}"));
    assertThat(new String(new PageSource(page.getBytes(UTF_8), true).with(edits), UTF_8))
        .isEqualTo(
            page.replace("'a.png'", "'a.png' alt=\"A\"")
                .replace("</head>", "<style>p {}</style></head>"));
  }

  @Test
  void everyWayToNameAFileIsFollowed() {
    String page =
        """
        <style>a{background:url("a (1).png")} b{background:image-set("b.png" 1x, 'c.png' 2x)}</style>
        <img srcset="w_2,h_1.png 1x,e.png 2x" src="caf\u00e9.png"><script src=js/app.js></script><script>load("f.png")</script>\
        """;
    Packer packer =
        new Packer(
            url ->
                Optional.of(url)
                    .filter(any -> !url.endsWith("js/g.png"))
                    .map(
                        any ->
                            Map.entry(
                                url.endsWith(".js") ? "text/javascript" : "image/png",
                                "load('g.png')".getBytes(UTF_8))),
            new Blobs(TestPages.store()));
    assertThat(packer.pack(page.getBytes(ISO_8859_1), false, "http://a.test/", false).assets())
        .containsOnlyKeys(
            "a (1).png",
            "b.png",
            "c.png",
            "w_2,h_1.png",
            "e.png",
            "caf\u00e9.png",
            "js/app.js",
            "f.png",
            "g.png");
  }

  @Test
  void whateverTheMarkupAValueArrivesAsTextAndNothingElseMoves() {
    List<String> parts =
        List.of(
            "<div>",
            "</div>",
            "<img src=a.png>",
            "<img alt=x/>",
            "<IMG ALT>",
            "<img x=>",
            "<img a='>'b=\"c\">",
            "<table><tr><td>",
            "<b>",
            "<p>",
            "</b>",
            "<!-- <img> -->",
            "<script>'<img>'</script>",
            "\r\n",
            "\u00e9&amp;",
            "<",
            "<svg><g/></svg>",
            "<img alt=1 alt=2>",
            "<textarea><img></textarea>");
    Random random = new Random(9);
    for (int round = 0; round < 500; round++) {
      String html =
          random.ints(10, 0, parts.size()).mapToObj(parts::get).collect(Collectors.joining());
      String value =
          "v"
              + random
                  .ints(6, 0, 8)
                  .mapToObj(i -> "\"'<>&= \u4e2d".substring(i, i + 1))
                  .collect(Collectors.joining());
      PageSource source = new PageSource(html.getBytes(ISO_8859_1));
      assertThat(
              new String(source.marked(List.of()), ISO_8859_1)
                  .replaceAll(" " + PageSource.MARK + "=\"\\d+\"", ""))
          .isEqualTo(html);
      List<Edit> edits =
          source.tags().stream()
              .filter(tag -> tag.name().equals("img"))
              .<Edit>map(tag -> new Edit.Attribute(tag.start() + 1, "alt", value))
              .toList();
      org.jsoup.nodes.Document expected = Jsoup.parse(html);
      org.jsoup.nodes.Document got = Jsoup.parse(new String(source.with(edits), ISO_8859_1));
      assertThat(got.select("img")).as(html).allMatch(image -> image.attr("alt").equals(value));
      List.of(expected, got).forEach(page -> page.select("img").removeAttr("alt"));
      assertThat(got.html()).as(html).isEqualTo(expected.html());
    }
  }

  @Test
  void filesBelowThePageStayAndOthersAreMovedWithWhatTheyLoad() {
    Map<String, String> site =
        Map.of(
            "http://a.test/css/s.css",
            "p{background:url(../i/b.png)}",
            "http://a.test/i/b.png",
            "B",
            "http://a.test/p/my%20x.png",
            "X",
            "http://a.test/p/over.png",
            "O",
            "http://a.test/p/report.html",
            "R");
    Blobs blobs = new Blobs(TestPages.store());
    Repair.Portable packed =
        new Packer(
                url ->
                    Optional.ofNullable(site.get(url))
                        .map(
                            text ->
                                Map.entry(
                                    url.endsWith("css") ? "text/css" : "image/png",
                                    text.getBytes(UTF_8))),
                blobs)
            .pack(
                "<link rel=stylesheet href=/css/s.css><img src='./my x.png' onmouseover=\"src='over.png'\"><img src=../gone.png><iframe src=report.html></iframe>"
                    .getBytes(UTF_8),
                false,
                "http://a.test/p/page",
                false);
    String sheet = packed.moved().get("/css/s.css");
    String picture = packed.moved().get("../i/b.png");
    assertThat(packed.assets())
        .containsOnlyKeys(
            "my x.png", "over.png", sheet, picture, packed.moved().get("report.html"));
    assertThat(packed.assets().keySet()).allMatch(Repair.Portable::allows);
    assertThat(new String(blobs.get(packed.page()), UTF_8))
        .contains("href=\"" + sheet + "\"", "src='./my x.png'", "src=../gone.png");
    assertThat(new String(blobs.get(packed.assets().get(sheet)), UTF_8))
        .isEqualTo("p{background:url(../../" + picture + ")}");
    assertThat(List.of("../x", "/x", "a/../../x", ".git/x", "a\\b", "c:x", "Fixed.html", ""))
        .noneMatch(Repair.Portable::allows);
  }
}
