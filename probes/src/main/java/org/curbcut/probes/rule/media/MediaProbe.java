package org.curbcut.probes.rule.media;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Base64;
import java.util.List;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.rule.Destinations;
import org.curbcut.probes.rule.Items;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.ReadingProbe;

/** An inventory of audio and video, with the alternatives that each recording has. */
final class MediaProbe implements ReadingProbe {
  private static final Script SCRIPT = Script.of(MediaProbe.class, "rule/media/inventory");

  @Override
  public String name() {
    return "probe_media";
  }

  @Override
  public String description() {
    return "Lists audio, video and embedded players. Decodes each recording to learn whether it has"
        + " sound and picture, reads its tracks, and looks for a transcript or described version.";
  }

  @Override
  public Reach reach() {
    return Reach.states(Content.MEDIA).readingWords();
  }

  @Override
  public Observation run(Tab tab) {
    List<Item> items =
        tab.callEverywhere(SCRIPT, "inspect").stream().map(item -> withFrames(tab, item)).toList();
    return Destinations.add(tab, Items.observe(tab, "audio, video and embedded players", items));
  }

  /** Frames from across a video tell more than a crop of its player does. */
  private static Item withFrames(Tab tab, JsonNode reported) {
    JsonNode sheet = ((ObjectNode) reported.path("facts")).remove("sheet");
    Item item = Items.of(reported);
    return sheet == null
        ? item
        : item.withScreenshot(tab.camera().store(Base64.getDecoder().decode(sheet.asText())));
  }
}
