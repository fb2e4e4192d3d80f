package org.curbcut.probes.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.Frame;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;
import org.curbcut.probes.rule.Caveats;

/** One state of a page in five forms. None holds all that the others do. */
public final class Capture {
  static final String FROZEN = "frozen.html";

  /** The names of the files, in the order of {@link #files}. */
  public static final List<String> NAMES =
      List.of("raw.html", "dom.html", "accessibility.txt", "screenshot.png", FROZEN);

  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private final String summary;
  private final String lost;

  private Capture(Tab tab) {
    List<String> documents = new ArrayList<>();
    for (Frame frame : tab.frames()) {
      if (!frame.owner().isEmpty()) {
        documents.add("<!-- inside the frame " + frame.owner().replace("-->", "-- >") + " -->");
      }
      documents.add(frame.call(ReadingTools.SCRIPT, "serialized").asText());
    }
    files.put("raw.html", tab.source());
    // The mark outranks a charset that the page declares, which this text is no longer in.
    files.put("dom.html", ("\uFEFF" + String.join("\n", documents) + "\n").getBytes(UTF_8));
    files.put(
        "accessibility.txt",
        (String.join("\n", Outlines.lines(tab.accessibilityTree())) + "\n").getBytes(UTF_8));
    files.put("screenshot.png", tab.camera().png());
    Frozen frozen = new Frozen(tab);
    files.put(FROZEN, frozen.bytes());
    lost = frozen.lost();
    Observation whole = Observation.of(tab.unloaded().orElse(""), List.of());
    String unstored = tab.unstored().isEmpty() ? "" : " " + Caveats.UNSTORED;
    summary =
        (Caveats.add(whole, tab.takeIncidents(), tab.missingFiles()).summary() + unstored).strip();
  }

  static Capture of(Tab tab) {
    return new Capture(tab);
  }

  /** Content by file name. */
  public Map<String, byte[]> files() {
    return Collections.unmodifiableMap(files);
  }

  /** How the page differed from what a visitor would get; empty if it did not. */
  public String caveats() {
    return summary;
  }

  /** What the self-contained file lacks of the page; empty if nothing. */
  public String lost() {
    return lost;
  }
}
