package org.curbcut.probes.tool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;

/** A page as one file with no script, which looks as the page did. */
final class Frozen {
  private static final Script SCRIPT = Script.of(Frozen.class, "tool/freeze");
  private static final Pattern MARKER = Pattern.compile("curbcut-file-(\\d{1,6})-");
  private static final Pattern CSS_URL =
      Pattern.compile("url\\(\\s*([\"']?)(?!data:|#)(.*?)\\1\\s*\\)");
  private static final int MAX_IMPORTS = 4;
  private static final long MAX_BYTES = 40L * 1024 * 1024;

  private final Tab tab;
  private final Set<String> lacking = new HashSet<>();
  private final String html;
  private final List<String> lost = new ArrayList<>();
  private long bytes;

  Frozen(Tab tab) {
    this.tab = tab;
    JsonNode copy = tab.call(SCRIPT, "freeze");
    html =
        MARKER
            .matcher(copy.path("html").asText())
            .replaceAll(
                marker ->
                    inline(copy.path("files").path(Integer.parseInt(marker.group(1))).asText(), 0));
    note(copy.at("/lost/scripts").asInt(), "Scripts");
    note(tab.listeners().size(), "Event listeners, with what they open, check or announce");
    note(copy.at("/lost/frames").asInt(), "Frames from other origins");
    note(copy.at("/lost/canvases").asInt(), "Canvases that are now still");
    note(lacking.size(), "Files that had not loaded, or did not fit");
  }

  private void note(int count, String what) {
    if (count > 0) {
      lost.add(what + ": " + count + ".");
    }
  }

  private String inline(String url, int depth) {
    Optional<Map.Entry<String, byte[]>> file =
        depth > MAX_IMPORTS ? Optional.empty() : tab.file(url);
    if (file.isEmpty() || bytes + file.get().getValue().length > MAX_BYTES) {
      lacking.add(url);
      return "data:,";
    }
    byte[] content = file.get().getValue();
    String type = file.get().getKey().replaceAll("[^\\w/+.;=-]", "");
    bytes += content.length;
    if (type.startsWith("text/css")) {
      String css =
          new String(content, ISO_8859_1)
              .replaceAll("@import\\s*([\"'].*?[\"'])", "@import url($1)");
      content =
          CSS_URL
              .matcher(css)
              .replaceAll(each -> "url(\"" + inline(resolve(url, each.group(2)), depth + 1) + "\")")
              .getBytes(ISO_8859_1);
    }
    return "data:" + type + ";base64," + Base64.getEncoder().encodeToString(content);
  }

  private static String resolve(String base, String address) {
    try {
      return new URL(new URL(base), address.replace(" ", "%20")).toString();
    } catch (MalformedURLException e) {
      return address;
    }
  }

  byte[] bytes() {
    // The mark says how it is encoded.
    return ("\uFEFF" + html + "\n").getBytes(UTF_8);
  }

  /** What the file lacks of the page; empty if nothing. */
  String lost() {
    return lost.isEmpty() ? "" : "Lost from " + Capture.FROZEN + ". " + String.join(" ", lost);
  }
}
