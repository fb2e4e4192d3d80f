package org.curbcut.browser;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows the library the closed shadow roots that no script has handed over, as markup declares. */
final class ClosedRoots {
  private static final int MAX_LOOKUPS = 1000;

  /** The attribute that declares a root; or a zero byte, as UTF-16 has. */
  private static final Pattern DECLARATIVE = Pattern.compile("(?i)shadowrootmode|\\x00");

  private static final Logger LOG = LoggerFactory.getLogger(ClosedRoots.class);

  private ClosedRoots() {}

  /** A snapshot of a large page is slow, so none is taken where no root can have been closed. */
  static void reveal(Tab tab) {
    boolean declared =
        DECLARATIVE.matcher(new String(tab.source(), StandardCharsets.ISO_8859_1)).find();
    if (declared
        || tab.call(Arrival.SCRIPT, "closesRoots").asBoolean(true)
        || tab.drive(page -> page.events().hasFrames())) {
      tab.drive(
          page -> {
            reveal(page);
            return page;
          });
    }
  }

  private static void reveal(LoadedPage page) {
    JsonNode snapshot =
        page.devTools().send("DOMSnapshot.captureSnapshot", Map.of("computedStyles", List.of()));
    JsonNode strings = snapshot.path("strings");
    for (JsonNode document : snapshot.path("documents")) {
      List<Integer> members = members(document.path("nodes"), strings);
      String frameId = strings.path(document.path("frameId").asInt()).asText();
      if (!members.isEmpty()) {
        page.worlds().all().stream()
            .filter(world -> world.frameId().equals(frameId))
            .forEach(world -> members.forEach(member -> adopt(world, member)));
      }
    }
  }

  /**
   * The snapshot has no node for a root, so this takes one child of each parent in a closed tree.
   */
  private static List<Integer> members(JsonNode nodes, JsonNode strings) {
    JsonNode types = nodes.path("shadowRootType");
    Map<Integer, Integer> byParent = new LinkedHashMap<>();
    for (int i = 0; i < types.path("index").size() && byParent.size() < MAX_LOOKUPS; i++) {
      if (strings.path(types.path("value").path(i).asInt()).asText().equals("closed")) {
        int index = types.path("index").path(i).asInt();
        byParent.putIfAbsent(
            nodes.path("parentIndex").path(index).asInt(),
            nodes.path("backendNodeId").path(index).asInt());
      }
    }
    return List.copyOf(byParent.values());
  }

  private static void adopt(World world, int member) {
    try {
      world.callWithNode(World.SUPPORT, "adoptRootOf", member);
    } catch (ScriptException e) {
      LOG.debug("A node of a closed shadow root went away", e);
    }
  }
}
