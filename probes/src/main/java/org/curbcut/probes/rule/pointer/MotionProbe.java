package org.curbcut.probes.rule.pointer;

import static java.util.Objects.requireNonNull;
import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.PageRecord;
import org.curbcut.probes.record.input.DeviceMotion;
import org.curbcut.probes.record.input.EquivalentClick;
import org.curbcut.probes.record.input.SwitchTrials;
import org.curbcut.probes.record.time.PassingTime;
import org.curbcut.probes.record.time.Watch;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.RecordProbe;

/** 2.5.4: what moving the device does, a control does too, and the response can be turned off. */
final class MotionProbe implements RecordProbe {
  private static final String SUBJECT = "scripts that answer the motion of the device";
  private static final Pattern LOOKS = Pattern.compile("style |pixels|request|@data-");

  @Override
  public String name() {
    return "probe_motion_actuation";
  }

  @Override
  public String description() {
    return "Tilts and shakes the device. If the page answers, looks for a control with the same"
        + " effect, and for one that stops the response.";
  }

  @Override
  public List<Class<? extends Record>> parts() {
    return List.of(DeviceMotion.class, PassingTime.class);
  }

  @Override
  public Observation decide(PageRecord page) {
    DeviceMotion motion = page.part(DeviceMotion.class);
    Element root = motion.root();
    if (root != null) {
      return Items.observe(page.load(), SUBJECT, List.of(judge(root, motion)));
    }
    // That no source code names a sensor proves nothing, so what the scripts did decides.
    PassingTime time = page.part(PassingTime.class);
    return Items.observe(
        page.load(),
        SUBJECT,
        time.watches().stream().anyMatch(Watch::sensed)
            ? List.of(unanswered(time.declarations().get(0).body()))
            : List.of());
  }

  private static Item unanswered(Element page) {
    return Items.of(
        CANDIDATE,
        page,
        "2.5.4",
        "unstarted-sensor",
        "A script can read the motion sensors or the camera, but did not answer a tilt or a shake."
            + " Unknown: what starts it, and what motion does then.",
        Map.of());
  }

  private static Item judge(Element root, DeviceMotion motion) {
    DeviceMotion.Response response = motion.response();
    if (response != null) {
      return judgeResponse(root, response);
    }
    return motion.listening()
        ? item(PASS, root, "Tilting and shaking the device changes nothing.")
        : unanswered(root);
  }

  private static Item judgeResponse(Element root, DeviceMotion.Response response) {
    String seen =
        "%s %s.".formatted(response.answer().movement(), Phrases.of(response.answer().changes()));
    EquivalentClick click = response.click();
    if (click == null) {
      return failure(root, seen + " No control on the page has that effect.", exemption(response));
    }
    seen += " So may " + Phrases.of(click) + ".";
    // A page that ignores motion until the user asks is as good as switched off.
    if (!response.optIn()) {
      SwitchTrials switches = requireNonNull(response.switches());
      Optional<SwitchTrials.Trial> off =
          switches.trials().stream().filter(trial -> trial.answered().isEmpty()).findFirst();
      if (off.isEmpty()) {
        return failure(
            root,
            seen + " But no control turns the response to motion off.",
            exemption(response).or(() -> Phrases.doubt(switches)));
      }
      seen += " %s turns the response off.".formatted(off.get().control());
      Optional<String> doubt = Phrases.doubt(off.get());
      if (doubt.isPresent()) {
        return failure(root, seen, doubt);
      }
    }
    return click.certain()
        ? item(PASS, root, seen)
        : item(CANDIDATE, root, seen + " Unknown: whether that control serves as well.");
  }

  /** Why the effect may not be subject to the criterion. */
  private static Optional<String> exemption(DeviceMotion.Response response) {
    if (response.namesInstrument()) {
      return Optional.of("whether motion is essential to what the page measures");
    }
    boolean looksOnly =
        response.answer().changes().stream()
            .allMatch(change -> LOOKS.matcher(change.aspect()).lookingAt());
    return looksOnly ? Optional.of("whether that is a function or decoration") : Optional.empty();
  }

  private static Item failure(Element root, String problem, Optional<String> doubt) {
    return doubt
        .map(unknown -> item(CANDIDATE, root, problem + " Unknown: " + unknown + "."))
        .orElseGet(() -> item(VIOLATION, root, problem));
  }

  private static Item item(Item.Kind kind, Element root, String message) {
    return Items.of(kind, root, "2.5.4", "motion-actuation", message, Map.of());
  }
}
