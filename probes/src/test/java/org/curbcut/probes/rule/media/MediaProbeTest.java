package org.curbcut.probes.rule.media;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.Outcome;
import org.junit.jupiter.api.Test;

class MediaProbeTest {
  private static Outcome on(String criterion, String body) {
    return Outcome.saved(criterion, MediaPages.save(body));
  }

  @Test
  void nothingAppliesToAPageWithoutMedia() {
    for (String criterion : List.of("1.2.1", "1.2.2", "1.2.3", "1.2.4", "1.2.5")) {
      on(criterion, "<h1>Live video</h1><a href=videos.html>Videos</a>").doesNotApply();
    }
  }

  @Test
  void speechAndSilentVideoFailWithNothingToStandInForThem() {
    on(
            "1.2.1",
            """
            <article><h2>Notice</h2><audio id=speech src=speech.ogg controls></audio></article>
            <video src=talk.webm controls></video>
            """)
        .fails("#speech");
    on("1.2.1", "<h2>Docking</h2><video id=silent src=silent.webm controls></video>")
        .fails("#silent");
  }

  @Test
  void aTranscriptIsLeftToJudge() {
    on(
            "1.2.1",
            """
            <audio id=speech src=speech.ogg controls></audio>
            <details><summary>Transcript</summary>The ferry leaves at nine.</details>
            """)
        .asks("#speech");
  }

  @Test
  void aMutedBackdropNeedsNoCaptionsAndIsNotTakenForDecorationByItsMarkup() {
    String page = "<video id=backdrop src=talk.webm autoplay muted loop aria-hidden=true></video>";
    on("1.2.1", page).asks("#backdrop").by("silent-video");
    on("1.2.2", page).doesNotApply();
  }

  @Test
  void soundWithoutCuesOrLetteringFails() {
    on(
            "1.2.2",
            """
            <video id=bare src=talk.webm controls preload=none></video>
            <video id=empty src=talk.webm controls><track kind=captions src=empty.vtt></video>
            <video id=chapters src=talk.webm controls><track kind=chapters src=talk.vtt></video>
            <video src=silent.webm controls></video>
            """)
        .fails("#bare", "#empty", "#chapters");
  }

  @Test
  void captionsAndPlayersThatCannotBeReadAreLeftToJudge() {
    Outcome outcome =
        on(
            "1.2.2",
            """
            <video id=cued src=talk.webm controls><track kind=captions src=talk.vtt></video>
            <video id=lettered src=lettered.webm controls></video>
            <video id=lost src=lost.mp4 controls></video>
            <lite-youtube id=embedded videoid=abc>Play</lite-youtube>
            <a id=linked href=talk.webm>Download</a>
            """);
    outcome.asks("#cued", "#lettered", "#lost", "#embedded", "#linked");
    Item cued =
        outcome.observation().items().stream()
            .filter(item -> item.element().selector().equals("#cued"))
            .findFirst()
            .orElseThrow();
    assertThat(cued.facts()).containsEntry("sound_covered_by_cues", "100%");
    assertThat(cued.facts().get("cue_text")).asString().isNotBlank().isNotEqualTo("null");
    assertThat(cued.screenshot()).isNotNull();
  }

  @Test
  void whetherAVideoNeedsADescriptionIsAsked() {
    String page =
        """
        <video id=wordless src=talk.webm controls><track kind=captions src=music.vtt></video>
        <video id=spoken src=talk.webm controls><track kind=captions src=talk.vtt></video>
        """;
    on("1.2.3", page).asks("#wordless", "#spoken").by("description");
    on("1.2.5", page).asks("#wordless", "#spoken").by("description");
  }

  @Test
  void liveVideoWithSoundNeedsCaptions() {
    on(
            "1.2.4",
            """
            <article><h2>Council meeting, live now</h2><video id=said src=talk.webm controls></video></article>
            <article><h2>Replay of the live stream</h2><video src=talk.webm controls></video></article>
            <article><video id=stream controls></video></article>
            <article><video id=camera controls></video></article>
            <script>
              const canvas = document.createElement("canvas");
              camera.srcObject = canvas.captureStream();
              const sound = new AudioContext().createMediaStreamDestination().stream;
              stream.srcObject = new MediaStream([...canvas.captureStream().getTracks(), ...sound.getTracks()]);
            </script>
            """)
        .fails("#stream")
        .by("captions", "may-be-live");
  }

  @Test
  void liveCaptionsBesideAVideoAreLeftToJudge() {
    on("1.2.4", "<h1>Watch live</h1><video id=v src=talk.webm controls></video><p role=log>Hello")
        .asks("#v");
  }

  @Test
  void anAlternativeIsRuledOutByStructureInAnyLanguage() {
    String player = "<main lang=fi><h1>Tiedote</h1><audio id=a src=speech.ogg controls></audio>";
    on("1.2.1", player).fails("#a").by("audio-transcript");
    on("1.2.1", player + "<a href=b.html>Lue</a>").asks("#a");
    on("1.2.1", player + "<p>フェリーは朝の九時に港を出発します。</p>").asks("#a");
    on("1.2.2", "<main lang=fi><video id=v src=talk.webm controls></video>").fails("#v");
  }

  @Test
  void onlyAFileThatNothingCallsLivePassesAsARecording() {
    on("1.2.4", "<video id=v src=talk.webm controls></video>").isClean().passes("#v");
    on("1.2.4", "<main lang=fi><h1>Suora lähetys</h1><video id=v src=talk.webm controls></video>")
        .asks("#v")
        .by("may-be-live");
  }

  @Test
  void embedsThatMadeNoRequestAreAskedAbout() {
    on(
            "1.2.2",
            """
            <iframe id=consent data-blocked="https://media.example/e/81"></iframe>
            <object id=old data=tour.bin width=300 height=200></object>
            <button id=lightbox data-open="https://youtu.be/abc">Katso</button>
            """)
        .asks("#consent", "#old", "#lightbox")
        .by("embedded-player", "linked-media");
  }

  @Test
  void aVideoInAClosedSectionFailsWhereItIsShown() {
    on(
            "1.2.2",
            "<details><summary>Tour</summary><video id=v src=talk.webm controls></video></details>")
        .fails("#v")
        .by("captions");
  }

  @Test
  void soundThatOnlyAScriptHoldsIsAskedAbout() {
    Outcome.criterion(
            "1.2.1", "<button onclick='new Audio(this.dataset.file).play()'>Hör zu</button>")
        .asks("html")
        .by("scripted-audio");
  }
}
