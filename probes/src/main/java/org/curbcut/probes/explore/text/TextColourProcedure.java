package org.curbcut.probes.explore.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.probes.colour.Colours;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.FrameCalls;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.record.TextColours;
import org.curbcut.probes.record.TextColours.Letter;
import org.curbcut.probes.record.TextColours.Measured;
import org.curbcut.probes.record.TextColours.Picture;
import org.curbcut.probes.record.TextColours.Text;

/**
 * Records the colours of text: from styles where they prove them, and else from screenshots. It
 * takes back all that it changes.
 */
public final class TextColourProcedure implements Procedure<TextColours> {
  static final Script SCRIPT = Script.of(TextColourProcedure.class, "explore/text/index");

  private record Styled(List<Text> texts, List<Picture> pictures) {}

  @Override
  public Class<TextColours> part() {
    return TextColours.class;
  }

  @Override
  public Optional<TextColours> glance(Tab resting) {
    List<JsonNode> frames = resting.callEverywhere(SCRIPT, "glance");
    if (!frames.stream().allMatch(JsonNode::isObject)) {
      return Optional.empty();
    }
    Styled seen = joined(frames);
    return Optional.of(
        new TextColours(
            seen.texts().stream().map(TextColourProcedure::byStyles).toList(), seen.pictures(), 0));
  }

  @Override
  public TextColours explore(ExploredPage page) {
    Tab tab = page.restored();
    boolean unsettled = FrameCalls.anywhere(tab, SCRIPT, "isUnsettled");
    if (unsettled && tab.call(SCRIPT, "bringIn").asBoolean()) {
      tab.settle();
    }
    if (FrameCalls.anywhere(tab, SCRIPT, "prepare", unsettled)) {
      tab.settle();
    }
    // This comes before the screenshots, whose scrolling would move the boxes that it relies on.
    Styled seen = joined(tab.callEverywhere(SCRIPT, "read"));
    PixelSurvey pixels =
        new PixelSurvey(
            tab, seen.texts().stream().filter(TextColourProcedure::needsPixels).toList());
    pixels.run();
    tab.callEverywhere(SCRIPT, "undo");
    return new TextColours(
        seen.texts().stream().map(text -> pixels.of(text).orElseGet(() -> byStyles(text))).toList(),
        seen.pictures(),
        pixels.missed());
  }

  private static boolean needsPixels(Text text) {
    return text.computed() == null && !text.inactive() && !text.symbolic() && text.paintsAnything();
  }

  private static Measured byStyles(Text text) {
    List<Integer> colours = text.computed();
    if (colours == null) {
      return new Measured(text, false, List.of());
    }
    double ratio = Colours.ratio(colours.get(0), colours.get(1));
    return new Measured(
        text, false, List.of(new Letter(colours.get(0), colours.get(1), ratio, ratio)));
  }

  private static Styled joined(List<JsonNode> frames) {
    List<Styled> all = frames.stream().map(f -> Json.MAPPER.convertValue(f, Styled.class)).toList();
    return new Styled(
        all.stream().flatMap(frame -> frame.texts().stream()).toList(),
        all.stream().flatMap(frame -> frame.pictures().stream()).toList());
  }
}
