package org.curbcut.probes.rule.time;

import org.curbcut.probes.rule.Outcome;
import org.curbcut.probes.rule.media.MediaPages;
import org.junit.jupiter.api.Test;

class SoundTest {
  private static final String TONE =
      """
      <script>
        const context = new AudioContext(), tone = context.createOscillator();
        tone.connect(context.destination);
        tone.start();
      </script>
      """;

  private static Outcome on(String body) {
    return Outcome.saved("1.4.2", MediaPages.save(body));
  }

  @Test
  void aPlayerThatWaitsToBeStartedIsNotSubject() {
    on("<audio src=speech.ogg controls></audio>").doesNotApply();
  }

  @Test
  void soundWithoutAWorkingControlFails() {
    on("""
    <audio id=bare src=speech.ogg autoplay></audio>
    <audio id=unseen src=speech.ogg autoplay loop controls style="opacity:0"></audio>
    <button onclick="this.textContent='Muted'">Mute</button>
    <script>setTimeout(() => new Audio("speech.ogg").play(), 4000)</script>
    """)
        .fails("#bare", "#unseen", "body");
  }

  @Test
  void briefSilentAndControlledSoundPasses() {
    on("""
    <audio id=native src=speech.ogg autoplay controls></audio>
    <audio id=brief src="speech.ogg#t=1,3" autoplay></audio>
    <video id=silent src=silent.webm autoplay loop></video>
    <audio id=custom src=speech.ogg autoplay loop></audio>
    <button onclick="custom.muted = true">Sound off</button>
    """)
        .isClean()
        .passes("#native", "#custom");
  }

  @Test
  void webAudioNeedsAControlToo() {
    on(TONE).fails("body");
    on(TONE + "<button onclick='context.suspend()'>Stop</button>").isClean().passes("body");
  }
}
