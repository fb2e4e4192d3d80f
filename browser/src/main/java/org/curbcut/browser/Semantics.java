package org.curbcut.browser;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.curbcut.core.Json;
import org.jspecify.annotations.Nullable;

/** What only the DevTools protocol knows: the accessibility tree and event listeners. */
final class Semantics {
  /** From this many elements on, one request for a frame's whole tree beats one for each. */
  private static final int MANY = 25;

  /** With more parts than this in its scope, a frame's whole tree is fetched. */
  private static final int MAX_SCOPE_ROOTS = 8;

  private static final int MAX_LOOKUPS = 500;
  private static final int MAX_SOURCE = 400;

  private final LoadedPage page;
  private final DevTools devTools;
  private final Worlds worlds;

  Semantics(LoadedPage page) {
    this.page = page;
    this.devTools = page.devTools();
    this.worlds = page.worlds();
  }

  Map<String, AxNode> accessibility(Collection<String> selectors) {
    Map<String, AxNode> nodes = new LinkedHashMap<>();
    worlds.group(selectors).forEach((world, group) -> accessibility(world, group, nodes));
    return nodes;
  }

  private void accessibility(World world, List<String> selectors, Map<String, AxNode> nodes) {
    List<Integer> ids = world.nodeIds(World.SUPPORT, "nodes", selectors);
    Map<Integer, JsonNode> tree = ids.size() >= MANY || page.isScoped() ? byNode(world) : Map.of();
    int lookups = 0;
    for (int i = 0; i < ids.size(); i++) {
      int id = ids.get(i);
      if (id != 0) {
        JsonNode node = tree.get(id);
        // The whole tree leaves out most ignored nodes, and with them the reason.
        if (node == null && lookups++ < MAX_LOOKUPS) {
          node = single(id);
        }
        nodes.put(selectors.get(i), node == null ? AxNode.ABSENT : AxNode.of(node));
      }
    }
  }

  private Map<Integer, JsonNode> byNode(World world) {
    Map<Integer, JsonNode> tree = new HashMap<>();
    for (JsonNode part : page.once("parts of " + world.frameId(), () -> treeInScope(world))) {
      part.forEach(node -> tree.put(node.path("backendDOMNodeId").asInt(), node));
    }
    return tree;
  }

  private List<JsonNode> treeInScope(World world) {
    if (!page.isScoped()) {
      return List.of(fullTree(world));
    }
    List<Integer> roots = world.nodeIds(World.SUPPORT, "scopeRoots");
    return roots.size() > MAX_SCOPE_ROOTS
        ? List.of(fullTree(world))
        : roots.stream()
            .map(id -> devTools.send("Accessibility.queryAXTree", Map.of("backendNodeId", id)))
            .map(reply -> reply.path("nodes"))
            .toList();
  }

  /** Tells each frame's library the role, name and state of its elements. */
  List<World> share() {
    List<World> all = worlds.all();
    for (World world : all) {
      List<Integer> ids = census(world);
      Map<Integer, JsonNode> tree = byNode(world);
      Map<Integer, AxNode> byPosition = new HashMap<>();
      for (int i = 0; i < ids.size(); i++) {
        JsonNode node = tree.get(ids.get(i));
        if (node != null && !node.path("ignored").asBoolean()) {
          byPosition.put(i, AxNode.of(node));
        }
      }
      world.call(World.SUPPORT, "learn", Json.compact(byPosition));
    }
    return all;
  }

  private @Nullable JsonNode single(int id) {
    return devTools
        .send(
            "Accessibility.getPartialAXTree", Map.of("backendNodeId", id, "fetchRelatives", false))
        .path("nodes")
        .get(0);
  }

  JsonNode fullTree(World world) {
    return page.once(
        "tree of " + world.frameId(),
        () ->
            devTools
                .send("Accessibility.getFullAXTree", Map.of("frameId", world.frameId()))
                .path("nodes"));
  }

  List<Listener> listeners() {
    List<Listener> listeners = new ArrayList<>();
    for (World world : worlds.all()) {
      int documentId = world.nodeIds(World.SUPPORT, "root").get(0);
      // Listeners are reported for the world that asks, so these handles are the page's own.
      JsonNode document = handleOf(documentId);
      JsonNode window =
          devTools
              .send(
                  "Runtime.callFunctionOn",
                  Map.of("objectId", document, "functionDeclaration", "() => window"))
              .at("/result/objectId");
      listenersOf(window)
          .valueStream()
          .map(l -> listener(world.prefix() + "window", l))
          .filter(
              l -> !l.type().startsWith("curbcut-") && !l.source().startsWith("function curbcut"))
          .forEach(listeners::add);
      JsonNode inDocument = listenersOf(document);
      Set<Integer> nodes = new HashSet<>();
      inDocument.forEach(listener -> nodes.add(listener.path("backendNodeId").asInt()));
      nodes.remove(documentId);
      Map<Integer, String> targets =
          nodes.isEmpty()
              ? new HashMap<>()
              : selectorsById(world, census(world), nodes::contains, false);
      targets.put(documentId, world.prefix() + "document");
      listeners.addAll(named(inDocument, targets));
    }
    devTools.send("Runtime.releaseObjectGroup", Map.of("objectGroup", "events"));
    return listeners;
  }

  List<Listener> listenersUnder(String name) {
    World world = worlds.of(name);
    int id = world.nodeIds(World.SUPPORT, "root", name).get(0);
    if (id == 0) {
      return List.of();
    }
    JsonNode found = listenersOf(handleOf(id));
    devTools.send("Runtime.releaseObjectGroup", Map.of("objectGroup", "events"));
    Set<Integer> nodes =
        found.valueStream().map(l -> l.path("backendNodeId").asInt()).collect(Collectors.toSet());
    return nodes.isEmpty()
        ? List.of()
        : named(
            found,
            selectorsById(
                world, world.nodeIds(World.SUPPORT, "census", name), nodes::contains, true));
  }

  private static List<Listener> named(JsonNode found, Map<Integer, String> targets) {
    List<Listener> listeners = new ArrayList<>();
    for (JsonNode listener : found) {
      String target = targets.get(listener.path("backendNodeId").asInt());
      if (target != null) {
        listeners.add(listener(target, listener));
      }
    }
    return listeners;
  }

  private JsonNode handleOf(int id) {
    return devTools
        .send("DOM.resolveNode", Map.of("backendNodeId", id, "objectGroup", "events"))
        .at("/object/objectId");
  }

  private List<Integer> census(World world) {
    return page.once("census of " + world.frameId(), () -> world.nodeIds(World.SUPPORT, "census"));
  }

  private JsonNode listenersOf(JsonNode objectId) {
    return devTools
        .send(
            "DOMDebugger.getEventListeners",
            Map.of("objectId", objectId, "depth", -1, "pierce", true))
        .path("listeners");
  }

  private static Listener listener(String target, JsonNode listener) {
    String source = listener.at("/handler/description").asText();
    return new Listener(
        target,
        listener.path("type").asText(),
        listener.path("useCapture").asBoolean(),
        source.substring(0, Math.min(source.length(), MAX_SOURCE)));
  }

  Map<Integer, String> selectorsById(World world) {
    return selectorsById(world, census(world), id -> true, false);
  }

  private static Map<Integer, String> selectorsById(
      World world, List<Integer> census, Predicate<Integer> wanted, boolean lasting) {
    List<Integer> positions =
        IntStream.range(0, census.size()).filter(i -> wanted.test(census.get(i))).boxed().toList();
    JsonNode selectors = world.call(World.SUPPORT, "censusSelectors", positions, lasting);
    Map<Integer, String> byId = new HashMap<>();
    for (int i = 0; i < positions.size(); i++) {
      byId.put(census.get(positions.get(i)), selectors.path(i).asText());
    }
    return byId;
  }
}
