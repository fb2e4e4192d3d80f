package org.curbcut.probes.explore.motion;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Element;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.FrameCalls;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.explore.Slices;
import org.curbcut.probes.explore.input.ClickSearch;
import org.curbcut.probes.explore.input.InputPage;
import org.curbcut.probes.explore.input.Switches;
import org.curbcut.probes.record.input.DeviceMotion;
import org.curbcut.probes.record.input.EquivalentClick;
import org.curbcut.probes.record.input.InputChange;
import org.curbcut.probes.record.input.SwitchTrials;
import org.jspecify.annotations.Nullable;

/** Tilts and shakes the device, and looks for controls that do the same or stop the response. */
public final class MotionProcedure implements Procedure<DeviceMotion> {
  private static final Script SCRIPT = Script.of(MotionProcedure.class, "explore/motion/device");
  private static final Script CLICKS = Script.of(MotionProcedure.class, "explore/input/clicks");
  private static final String TOPIC = "motion|shak(e|ing)|tilt|sensor|gyro|accelero|gesture";
  private static final Pattern EVENT = Pattern.compile("device(motion|orientation(absolute)?)");

  /** Sensors are often asked for only after a click, so listeners alone would miss them. */
  private static final String CODE =
      "(addEventListener|\\.on)\\(\\s*.device(motion|orientation)|ondevice(motion|orientation)\\s*=[^=]|new"
          + " (\\w*OrientationSensor|Accelerometer|LinearAccelerationSensor|Gyroscope)\\(";

  @Override
  public Class<DeviceMotion> part() {
    return DeviceMotion.class;
  }

  @Override
  public Optional<DeviceMotion> glance(Tab resting) {
    return InputPage.hears(resting, EVENT) || mentionsSensors(resting)
        ? Optional.empty()
        : Optional.of(new DeviceMotion(null, false, null));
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
  public DeviceMotion explore(ExploredPage explored) {
    InputPage page = new InputPage(explored);
    Element root = page.tab().find(":root", 1).get(0);
    boolean listening =
        explored.listeners().stream().anyMatch(l -> EVENT.matcher(l.type()).matches());
    List<DeviceMotion.Answer> answers = listening ? move(page) : List.of();
    boolean optIn =
        answers.isEmpty()
            && !Slices.everywhere(page.tab(), String.class, SCRIPT, "allowMotion", TOPIC).isEmpty();
    if (optIn) {
      answers = move(page);
    }
    DeviceMotion.Response response = answers.isEmpty() ? null : examine(page, answers, optIn);
    page.finish();
    return new DeviceMotion(root, listening, response);
  }

  private static List<DeviceMotion.Answer> move(InputPage page) {
    return Slices.everywhere(page.tab(), DeviceMotion.Answer.class, SCRIPT, "moveDevice");
  }

  private static DeviceMotion.Response examine(
      InputPage page, List<DeviceMotion.Answer> answers, boolean optIn) {
    boolean namesInstrument = FrameCalls.anywhere(page.tab(), SCRIPT, "namesInstrument");
    DeviceMotion.Answer answer = answers.get(0);
    EquivalentClick click = null;
    for (DeviceMotion.Answer each : answers) {
      answer = each;
      // Not on a fresh load: a control that undoes something needs the something to be there.
      click = findClick(page, answer);
      if (click == null) {
        page.reload();
        click = findClick(page, answer);
      }
      if (click == null || !click.certain()) {
        break;
      }
    }
    SwitchTrials switches = null;
    if (click != null && !optIn) {
      // The search has pressed controls, and a switch may be among them.
      page.reload();
      List<String> motion = List.of("motion");
      switches =
          Switches.search(page, TOPIC, motion, () -> move(page).isEmpty() ? List.of() : motion);
    }
    return new DeviceMotion.Response(answer, optIn, namesInstrument, click, switches);
  }

  private static @Nullable EquivalentClick findClick(InputPage page, DeviceMotion.Answer answer) {
    String near =
        answer.changes().stream()
            .map(InputChange::name)
            .filter(name -> !name.isEmpty())
            .findFirst()
            .orElse(":root");
    var sought =
        new ClickSearch.Sought(answer.movement(), answer.frame(), near, answer.changes(), null);
    List<ClickSearch.Found> found =
        ClickSearch.run(page.tab(), CLICKS, List.of(sought), ClickSearch.Reach.ALL);
    return found.isEmpty() ? null : found.get(0).click();
  }
}
