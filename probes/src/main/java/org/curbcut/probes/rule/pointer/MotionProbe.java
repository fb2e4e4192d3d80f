package org.curbcut.probes.rule.pointer;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.ActingProbe;
import org.curbcut.probes.rule.Items;

/** 2.5.4: what moving the device does, a control does too, and the response can be turned off. */
final class MotionProbe implements ActingProbe {
  private static final String SUBJECT = "scripts that answer the motion of the device";
  private static final String TOPIC = "motion|shak(e|ing)|tilt|sensor|gyro|accelero|gesture";
  private static final Pattern EVENT = Pattern.compile("device(motion|orientation(absolute)?)");

  /** Sensors are often asked for only after a click, so listeners alone would miss them. */
  private static final String CODE =
      "(addEventListener|\\.on)\\(\\s*.device(motion|orientation)|ondevice(motion|orientation)\\s*=[^=]|new"
          + " (\\w*OrientationSensor|Accelerometer|LinearAccelerationSensor|Gyroscope)\\(";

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
  public String prelude() {
    return Rig.PRELUDE;
  }

  @Override
  public Optional<Observation> glance(Tab resting) {
    return Rig.hears(resting, EVENT) || mentionsSensors(resting)
        ? Optional.empty()
        : Optional.of(Items.observe(resting, SUBJECT, List.of()));
  }

  private static boolean mentionsSensors(Tab tab) {
    if (Pattern.compile(CODE).matcher(new String(tab.source(), StandardCharsets.UTF_8)).find()) {
      return true;
    }
    JsonNode top = tab.devTools("Page.getResourceTree", Map.of()).path("frameTree");
    return top.path("resources")
        .valueStream()
        .filter(file -> file.path("type").asText().equals("Script"))
        .filter(file -> file.path("contentSize").asInt() > 0 && !file.path("failed").asBoolean())
        .map(
            file ->
                Map.of(
                    "frameId",
                    top.at("/frame/id").asText(),
                    "url",
                    file.path("url").asText(),
                    "query",
                    CODE,
                    "isRegex",
                    true))
        .anyMatch(
            search -> !tab.devTools("Page.searchInResource", search).path("result").isEmpty());
  }

  @Override
  public Observation run(Tab tab) {
    Rig rig = Rig.acting(tab);
    Element page = tab.find(":root", 1).get(0);
    boolean listening = Rig.hears(tab, EVENT);
    Optional<JsonNode> answer = listening ? move(rig) : Optional.empty();
    boolean optIn = answer.isEmpty() && !rig.everywhere("allowMotion", TOPIC).isEmpty();
    if (optIn) {
      answer = move(rig);
    }
    Item item;
    if (answer.isPresent()) {
      item = judge(rig, page, answer.get(), optIn);
    } else if (listening) {
      item = item(Item.Kind.PASS, page, "Tilting and shaking the device changes nothing.");
    } else {
      item =
          item(
              Item.Kind.CANDIDATE,
              page,
              "A script can read the motion sensors, but did not answer a tilt or a shake."
                  + " Unknown: what starts it, and what motion does then.");
    }
    return Items.observe(tab, SUBJECT, List.of(item));
  }

  private static Optional<JsonNode> move(Rig rig) {
    return rig.everywhere("moveDevice").stream().findFirst();
  }

  /** With {@code optIn}, the page ignores motion until the user asks, which is as good as off. */
  private static Item judge(Rig rig, Element page, JsonNode answer, boolean optIn) {
    Object changes = Rig.plain(answer.path("changes"));
    String seen = answer.path("movement").asText() + " " + answer.path("effect").asText() + ".";
    Optional<String> exempt =
        rig.everywhere("motionDoubt", changes).stream().map(JsonNode::asText).findFirst();
    // Not on a fresh load: a control that undoes something needs the something to be there.
    Optional<JsonNode> equal = rig.everywhere("equalOfMotion", changes).stream().findFirst();
    if (equal.isEmpty()) {
      rig.reset();
      equal = rig.everywhere("equalOfMotion", changes).stream().findFirst();
    }
    if (equal.isEmpty()) {
      return failure(page, seen + " No control on the page has that effect.", exempt);
    }
    seen += " So may " + equal.get().path("how").asText() + ".";
    if (!optIn) {
      Switches switches = new Switches(rig, TOPIC);
      Optional<Switches.Switch> off =
          switches.likeliest().stream()
              .filter(
                  control -> {
                    switches.flip(control);
                    return move(rig).isEmpty();
                  })
              .findFirst();
      if (off.isEmpty()) {
        return failure(
            page,
            seen + " But no control turns the response to motion off.",
            exempt.or(switches::doubt));
      }
      seen += " %s turns the response off.".formatted(off.get().control());
    }
    return equal.get().path("certain").asBoolean()
        ? item(Item.Kind.PASS, page, seen)
        : item(Item.Kind.CANDIDATE, page, seen + " Unknown: whether that control serves as well.");
  }

  private static Item failure(Element page, String problem, Optional<String> doubt) {
    return doubt
        .map(unknown -> item(Item.Kind.CANDIDATE, page, problem + " Unknown: " + unknown + "."))
        .orElseGet(() -> item(Item.Kind.VIOLATION, page, problem));
  }

  private static Item item(Item.Kind kind, Element page, String message) {
    return Rig.item(kind, page, "2.5.4", "motion-actuation", message, Map.of());
  }
}
