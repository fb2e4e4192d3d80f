package org.curbcut.probes.rule.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.TestPages;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class ImageOfTextTest {
  private static final String HOURS = words("Open every day from nine until five", "#123");

  /** The address of a picture of these words. */
  private static String words(String text, String ink) {
    return picture("<text x='10' y='40' font-size='24' fill='" + ink + "'>" + text + "</text>");
  }

  private static String picture(String shapes) {
    return "data:image/svg+xml,"
        + ("<svg xmlns='http://www.w3.org/2000/svg' width='480' height='64'"
                + " font-family='sans-serif'><rect width='480' height='64' fill='#fff'/>"
                + shapes
                + "</svg>")
            .replace("#", "%23")
            .replace("'", "%27");
  }

  @Test
  void picturesOfWordsFailHoweverTheyAreShown() {
    Outcome.criterion(
            "1.4.5",
            """
            <p><img id="plain" alt="Open every day from nine until five" src="HOURS">
            <div id="behind" style="height:64px;background:url('HOURS') no-repeat"></div>
            <p><input id="button" type="image" alt="Send" src="SEND">
            <p><canvas id="drawn" width="480" height="60"></canvas>
            <script>
              const pen = drawn.getContext("2d");
              pen.font = "20px serif";
              pen.fillText("Children under five always travel free", 5, 35);
            </script>
            """
                .replace("HOURS", HOURS)
                .replace("SEND", words("Send form", "#123")))
        .fails("#plain", "#behind", "#button", "#drawn");
  }

  @Test
  void aPictureWithoutLetteringPassesAndALogoIsAQuestion() {
    String bars = "<path d='M22 60V20h9v40zM35 60V14h9v46z'/><circle cx='200' cy='30' r='25'/>";
    Outcome.criterion(
            "1.4.5",
            "<img id='mark' alt='Ferryco logo' src=\"%s\"><img id='art' alt='' src=\"%s\">"
                .formatted(words("Ferryco", "#123"), picture(bars)))
        .asks("#mark")
        .by("image-lettering")
        .passes("#art");
  }

  @Test
  void namesSpecimensAndMissingPicturesAreLeftToJudgement() {
    Outcome.criterion(
            "1.4.5",
            """
            <ul><li><img id="name" alt="Ferryco" src="NAME"></ul>
            <p><img id="specimen" alt="A sample of our typeface" src="HOURS">
            <p><img id="missing" alt="Offer" src="gone.png" width="200" height="50">
            """
                .replace("HOURS", HOURS)
                .replace("NAME", words("Ferryco", "#123")))
        .asks("#name", "#specimen", "#missing");
  }

  @Test
  void aBackdropToRealTextIsLeftToJudgementButOneThatReplacesTextFails() {
    String page =
        """
        <div id="sign" style="height: 64px; background: url('HOURS') no-repeat; INDENT">
          Open every day from nine until five</div>
        """
            .replace("HOURS", HOURS);
    Outcome.criterion("1.4.5", page.replace("INDENT", "")).asks("#sign");
    Outcome.criterion("1.4.5", page.replace("INDENT", "text-indent: -9999px")).fails("#sign");
  }

  @Test
  void aSpriteInAnotherFileIsRead() {
    String page = "<svg id='sun' width='80' height='80'><use href='sprite.svg#disc'/></svg>";
    String sprite =
        "<svg xmlns='http://www.w3.org/2000/svg'><symbol id='disc'><circle r='40'/></symbol></svg>";
    Outcome.saved("1.4.5", TestPages.save(page, Map.of("sprite.svg", sprite.getBytes(UTF_8))))
        .isClean()
        .passes("#sun");
    Outcome.criterion("1.4.5", page).asks("#sun").by("image-unread");
  }

  @Test
  void letteringOnAGrainyPictureIsOnlyAQuestion() {
    String page =
        """
        <canvas id="wall" width="480" height="200"></canvas>
        <script>
          const pen = wall.getContext("2d");
          for (let x = 0; x < 480; x += 3) {
            pen.fillStyle = `hsl(0 0% ${92 + GRAIN * (x % 2)}%)`;
            pen.fillRect(x, 0, 3, 200);
          }
          pen.fillStyle = "black";
          pen.font = "24px sans-serif";
          pen.fillText("Kinder unter sechs Jahren fahren frei", 20, 100);
        </script>
        """;
    Outcome.criterion("1.4.5", page.replace("GRAIN", "0")).fails("#wall").by("image-of-text");
    Outcome.criterion("1.4.5", page.replace("GRAIN", "3")).asks("#wall").by("image-lettering");
  }

  @Test
  void doesNotApplyToRealText() {
    Outcome.criterion("1.4.5", "<h1>Fares</h1><svg><text y='20'>Open every day</text></svg>")
        .doesNotApply();
  }

  @Test
  void picturedWordsThatNoTextRepeatsLackAnAlternative() {
    Outcome.of(
            "probe_images",
            """
            <div><img id="lost" alt="Hours" src="HOURS"><hr></div>
            <div><img alt="" src="HOURS"><p>Open every day from nine until five</p></div>
            <div><img id="mark" alt="Ferryco logo" aria-hidden="true" src="NAME"></div>
            """
                .replace("HOURS", HOURS)
                .replace("NAME", words("Ferryco", "#123")))
        .fails("#lost");
  }

  @Test
  void linksLetteredAlikeAreAMenuAndNoLogos() {
    String link = "<a href='/a'><img id='%s' alt='%1$s' src=\"%s\"></a>";
    Outcome.criterion(
            "1.4.5",
            Stream.of("Fares", "Routes", "Harbours")
                .map(word -> link.formatted(word, words(word, "#123")))
                .collect(Collectors.joining()))
        .fails("#Fares", "#Routes", "#Harbours");
    Outcome.criterion(
            "1.4.5",
            Stream.of("Norra", "Vestby", "Sydhavn")
                .map(word -> link.replace("/a", "#").formatted(word, words(word, "#123")))
                .collect(Collectors.joining()))
        .asks("#Norra", "#Vestby", "#Sydhavn");
  }

  @Test
  void theContrastOfPicturedWordsIsMeasured() {
    Outcome.criterion(
            "1.4.3",
            "<img id='strong' alt='' src=\"%s\"><img id='faint' alt='' src=\"%s\">"
                .formatted(HOURS, words("Open every day from nine until five", "#bbb")))
        .fails("#faint")
        .passes("#strong");
  }
}
