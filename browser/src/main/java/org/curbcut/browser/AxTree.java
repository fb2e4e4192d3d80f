package org.curbcut.browser;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Flattens the accessibility trees of all frames into one, less the nodes that say nothing. */
final class AxTree {
  private static final Set<String> SILENT =
      Set.of(
          "InlineTextBox",
          "LineBreak",
          "ListMarker",
          "LayoutTable",
          "LayoutTableRow",
          "LayoutTableCell",
          "none");

  private final Semantics semantics;
  private final List<World> worlds;
  private final List<AxLine> lines = new ArrayList<>();

  /** A node that is yet to be listed, with what it takes from the nodes above it. */
  private record Pending(String id, int depth, String selector, String spoken) {}

  private AxTree(LoadedPage page) {
    this.semantics = new Semantics(page);
    this.worlds = page.worlds().all();
  }

  static List<AxLine> of(LoadedPage page) {
    AxTree tree = new AxTree(page);
    tree.add(page.worlds().top(), 0);
    return tree.lines;
  }

  private void add(World world, int depth) {
    Map<Integer, String> selectors = semantics.selectorsById(world);
    JsonNode all = semantics.fullTree(world);
    Map<String, JsonNode> nodes = new HashMap<>();
    all.forEach(node -> nodes.put(node.path("nodeId").asText(), node));
    Deque<Pending> pending = new ArrayDeque<>();
    pending.push(new Pending(all.at("/0/nodeId").asText(), depth, world.prefix() + ":root", ""));
    while (!pending.isEmpty()) {
      Pending next = pending.pop();
      JsonNode raw = nodes.remove(next.id());
      if (raw == null) {
        continue;
      }
      AxNode node = AxNode.of(raw);
      String own = selectors.get(raw.path("backendDOMNodeId").asInt());
      String selector = requireNonNullElse(own, next.selector());
      boolean listed = tellsSomething(node, next.spoken());
      if (listed) {
        lines.add(new AxLine(next.depth(), selector, node));
      }
      int below = next.depth() + (listed ? 1 : 0);
      if (!node.ignored()) {
        worlds.stream().filter(w -> w.owner().equals(own)).forEach(frame -> add(frame, below));
      }
      JsonNode children = raw.path("childIds");
      for (int i = children.size() - 1; i >= 0; i--) {
        pending.push(
            new Pending(
                children.get(i).asText(), below, selector, listed ? node.name() : next.spoken()));
      }
    }
  }

  private static boolean tellsSomething(AxNode node, String spoken) {
    if (node.ignored() || SILENT.contains(node.role())) {
      return false;
    }
    return switch (node.role()) {
      case "StaticText" -> !node.name().isEmpty() && !node.name().equals(spoken);
      case "generic" ->
          !node.name().isEmpty()
              || node.states().containsKey("focusable")
              || node.states().containsKey("live");
      default -> true;
    };
  }
}
