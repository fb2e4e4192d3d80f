package org.curbcut.probes.explore.text;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.probes.colour.Colours;
import org.curbcut.probes.explore.ExploredPage;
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

  private record Glanced(List<Text> texts, List<Picture> pictures) {}

  @Override
  public Class<TextColours> part() {
    return TextColours.class;
  }

  @Override
  public Optional<TextColours> glance(Tab resting) {
    List<Text> texts = new ArrayList<>();
    List<Picture> pictures = new ArrayList<>();
    for (JsonNode frame : resting.callEverywhere(SCRIPT, "glance")) {
      if (!frame.isObject()) {
        return Optional.empty();
      }
      Glanced seen = Json.MAPPER.convertValue(frame, Glanced.class);
      texts.addAll(seen.texts());
      pictures.addAll(seen.pictures());
    }
    return texts.stream().anyMatch(TextColourProcedure::needsPixels)
        ? Optional.empty()
        : Optional.of(
            new TextColours(
                texts.stream().map(TextColourProcedure::byStyles).toList(), pictures, 0));
  }

  @Override
  public TextColours explore(ExploredPage page) {
    Tab tab = page.restored();
    boolean unsettled = anywhere(tab, "isUnsettled");
    if (unsettled && tab.call(SCRIPT, "bringIn").asBoolean()) {
      tab.settle();
    }
    if (anywhere(tab, "prepare", unsettled)) {
      tab.settle();
    }
    List<Text> texts = texts(tab, "collect");
    // These come before the screenshots, whose scrolling would move the boxes that they rely on.
    List<Picture> pictures = pictures(tab);
    List<Text> inStates = texts(tab, "collectStates");
    PixelSurvey pixels =
        new PixelSurvey(tab, texts.stream().filter(TextColourProcedure::needsPixels).toList());
    pixels.run();
    tab.callEverywhere(SCRIPT, "undo");
    return new TextColours(
        Stream.concat(texts.stream(), inStates.stream())
            .map(text -> pixels.of(text).orElseGet(() -> byStyles(text)))
            .toList(),
        pictures,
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

  private static boolean anywhere(Tab tab, String function, Object... arguments) {
    return tab.callEverywhere(SCRIPT, function, arguments).stream().anyMatch(JsonNode::asBoolean);
  }

  private static List<Text> texts(Tab tab, String function) {
    return tab.callEverywhere(SCRIPT, function).stream()
        .map(found -> Json.MAPPER.convertValue(found, Text.class))
        .toList();
  }

  private static List<Picture> pictures(Tab tab) {
    return tab.callEverywhere(SCRIPT, "pictureColours").stream()
        .map(found -> Json.MAPPER.convertValue(found, Picture.class))
        .toList();
  }
}
