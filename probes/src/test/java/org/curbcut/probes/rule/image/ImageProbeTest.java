package org.curbcut.probes.rule.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.List;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.tool.TestInspector;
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
            <img src="PICTURE" hidden>
            <div style="visibility:hidden"><img src="PICTURE"></div>
            """);
    assertThat(seen.items()).allMatch(item -> item.kind() == PASS);
    assertThat(selectors(seen, PASS)).containsExactlyInAnyOrder("#spacer", "#icon", "#home");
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

  private static Observation probe(String body) {
    return TestInspector.probe(
        "probe_images", "<!doctype html>" + body.replace("PICTURE", PICTURE));
  }

  private static List<String> selectors(Observation seen, Item.Kind kind) {
    return seen.items(kind).stream().map(item -> item.element().selector()).toList();
  }
}
