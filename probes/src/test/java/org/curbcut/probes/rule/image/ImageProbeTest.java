package org.curbcut.probes.rule.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class ImageProbeTest {
  private static final String PICTURE =
      "data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22 width=%2290%22"
          + " height=%2260%22%3E%3Ccircle cx=%2230%22 cy=%2230%22 r=%2220%22/%3E%3C/svg%3E";

  @Test
  void imagesWithoutAnAlternativeFail() {
    Observation seen =
        probe(
            """
            <img id="bare" src="PICTURE">
            <img id="blank" src="PICTURE" alt=" ">
            <div id="role" role="img" style="width:50px;height:50px;background:red"></div>
            <svg id="drawing" role="img" width="50" height="50"><circle r="40"/></svg>
            <input id="button" type="image" src="PICTURE">
            <img src="PICTURE" alt="Floors" usemap="#m">
            <map name="m"><area id="area" href="/a" shape="rect" coords="0,0,40,40"></map>
            <a href="/b"><img id="link" src="PICTURE" alt=""></a>
            """);
    assertThat(selectors(seen, VIOLATION))
        .containsExactlyInAnyOrder(
            "#bare", "#blank", "#role", "#drawing", "#button", "#area", "#link");
  }

  @Test
  void fileNamesAndPlaceholdersFailButLookAlikesAreLeftToJudgement() {
    Observation seen =
        probe(
            """
            <img id="file" src="PICTURE" alt="harbour_2.JPG">
            <img id="camera" src="PICTURE" alt="DSC_0412">
            <img id="word" src="PICTURE" alt="Image 3">
            <img id="generic" src="PICTURE" alt="Photo">
            <img id="stem" src="pier_north.png" alt="pier_north">
            <img id="library" src="PICTURE" alt="Node.js">
            <img id="phrase" src="PICTURE" alt="Image of the harbour at dawn">
            <a href="/f"><img id="download" src="PICTURE" alt="Download harbour.jpg"></a>
            """);
    assertThat(selectors(seen, VIOLATION))
        .containsExactlyInAnyOrder("#file", "#camera", "#word", "#generic", "#stem");
    assertThat(selectors(seen, CANDIDATE))
        .containsExactlyInAnyOrder("#library", "#phrase", "#download");
  }

  @Test
  void spacersAndIconsBesideTheirTextPassAndHiddenImagesAreLeftOut() {
    Observation seen =
        probe(
            """
            <img id="spacer" src="PICTURE" alt="" width="200" height="1">
            <button><svg id="icon" width="16" height="16"><circle r="9"/></svg> Save</button>
            <a href="/"><img id="home" src="PICTURE" alt="" width="20" height="20"> Home</a>
            <style>#wide::after {
              content: ""; display: inline-block; width: 16px; height: 16px;
              background: black; mask-image: url('PICTURE') }</style>
            <button id="wide" style="width:300px">Suivant</button>
            <img src="PICTURE" hidden>
            <div style="visibility:hidden"><img src="PICTURE"></div>
            """);
    assertThat(seen.items()).allMatch(item -> item.kind() == PASS);
    assertThat(selectors(seen, PASS))
        .containsExactlyInAnyOrder("#spacer", "#icon", "#home", "#wide");
    assertThat(seen.gap()).isNull();
  }

  @Test
  void whatNeedsEyesIsACandidateWithItsNameAndContext() {
    Observation seen =
        probe(
            """
            <style>#star::before { content: "\\e901" }</style>
            <figure><img id="named" src="PICTURE" alt="A ferry">
              <figcaption>The night crossing</figcaption></figure>
            <img id="ignored" src="PICTURE" alt="">
            <canvas id="chart" width="200" height="90"></canvas>
            <div id="banner" style="width:90px;height:60px;background:url('PICTURE')"></div>
            <p><i id="star"></i></p>
            """);
    assertThat(selectors(seen, CANDIDATE))
        .containsExactlyInAnyOrder("#named", "#ignored", "#chart", "#banner", "#star");
    assertThat(seen.items())
        .filteredOn(item -> item.element().selector().equals("#named"))
        .singleElement()
        .satisfies(
            item ->
                assertThat(item.facts())
                    .containsEntry("name", "A ferry")
                    .containsEntry("context", "The night crossing"));
  }

  @Test
  void seesIntoFramesAndShadowRoots() {
    Observation seen =
        probe(
            """
            <iframe title="Inner" srcdoc="<img src='PICTURE'>"></iframe>
            <div><template shadowrootmode="open"><img src="PICTURE"></template></div>
            """);
    assertThat(selectors(seen, VIOLATION)).hasSize(2).allMatch(path -> path.contains(">>>"));
  }

  @Test
  void eachDistinctPictureIsAskedAboutOnceAndManyIconsShareAQuestion() {
    String icons =
        IntStream.range(2, 12)
            .mapToObj("<p><svg width=24 height=24><circle r='%d'/></svg>"::formatted)
            .collect(Collectors.joining());
    Observation seen = probe("<p><img src='PICTURE' alt='Fähre'>".repeat(20) + icons.repeat(5));
    assertThat(seen.items(CANDIDATE))
        .extracting(Item::check)
        .containsExactly("image-alternative", "icon-list");
    assertThat(seen.items(CANDIDATE).get(0).facts().get("instances")).hasToString("20");
    assertThat(
            Json.MAPPER.<JsonNode>valueToTree(seen.items(CANDIDATE).get(1).facts().get("images")))
        .hasSize(10);
  }

  @Test
  void anImageThatDidNotLoadIsAQuestionUnlessItsMarkupDecides() {
    new Outcome(
            probe(
                """
                <p><a href="/a"><img id="unknown" src="offre.png" alt=""> Offres</a>
                <p><img src="point.gif" alt="" width="1" height="1"> Horaires
                """))
        .asks("#unknown");
    new Outcome(probe("<a href='/a'><img id='only' src='offre.png' alt=''></a> Offres"))
        .fails("#only")
        .by("image-control");
  }

  @Test
  void symbolsTextArtAndUntiledBackgroundsAreAskedAboutAndABarNeedsAName() {
    new Outcome(
            probe(
                """
                <p>Wifi <span id="tick">✔</span> <span>©</span>
                <pre id="art">  /\\\n /  \\\n/____\\</pre>
                <p id="sign" style="width:90px;height:60px;background:url('PICTURE')">Oferta
                <p style="height:200px;background:url('PICTURE')">Horario
                """))
        .asks("#tick", "#art", "#sign");
    new Outcome(probe("<div id='bar' role='progressbar' aria-valuenow='3'>.</div>"))
        .fails("#bar")
        .by("control-name");
  }

  @Test
  void reachesRevealedImages() {
    new Outcome(probe("<details><summary>Mappa</summary><img id='map' src='PICTURE'></details>"))
        .fails("#map")
        .by("image-unnamed")
        .in("After clicking \"Mappa\"");
  }

  private static Observation probe(String body) {
    return Outcome.of("probe_images", body.replace("PICTURE", PICTURE)).observation();
  }

  private static List<String> selectors(Observation seen, Item.Kind kind) {
    return seen.items(kind).stream().map(item -> item.element().selector()).toList();
  }

  @Test
  void lettersThatOnlyLookRightAreAskedAbout() {
    Outcome.criterion(
            "1.1.1", "<p id=mixed>Big ѕаle<p id=fancy>𝓦𝓲𝓷𝓽𝓮𝓻<p>Продажа, 5 μm, iPhoneを買う")
        .asks("#mixed", "#fancy")
        .by("look-alike-letters");
  }

  @Test
  void aWordInThreeAlphabetsFails() {
    Outcome.criterion(
            "1.1.1", "<p id=three>Free рοsters<p>NFκB, β-каротин, IFNγ-тест, TNFαзависимый")
        .fails("#three")
        .by("look-alike-letters");
  }

  @Test
  void anAlternativeThatIsTheFilesNameFailsThoughItHasBlanks() {
    Outcome.criterion(
            "1.1.1",
            """
            <img id=named src="north%20pier%202.jpg" alt="north pier 2.jpg" width=200 height=100>
            <img src="dialog.png" alt="The dialog that saves pier.jpg" width=200 height=100>
            """)
        .fails("#named")
        .by("image-placeholder", "image-alternative");
  }
}
