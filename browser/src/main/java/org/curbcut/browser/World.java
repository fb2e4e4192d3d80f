package org.curbcut.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.PlaywrightException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Our isolated world in one document. It shares the DOM with the page, but none of the page's
 * globals or replaced built-ins. For the browser's thread only.
 */
final class World {
  static final String NAME = "curbcut";
  static final Script SUPPORT = Script.of(World.class, "support").acrossStates();

  private final Window window;
  private final DevTools devTools;
  private final String frameId;
  private final int context;
  private final Map<String, String> scripts = new HashMap<>();
  private final Map<String, String> scriptsOfState = new HashMap<>();
  private volatile String owner = "";

  World(Window window, String frameId, int context) {
    this.window = window;
    this.devTools = window.session();
    this.frameId = frameId;
    this.context = context;
  }

  String frameId() {
    return frameId;
  }

  String owner() {
    return owner;
  }

  /** What the selectors of this document's elements begin with. */
  String prefix() {
    return owner.isEmpty() ? "" : owner + " >>> ";
  }

  /** Tells the library where in the top document this frame now is. */
  void place(JsonNode placement) {
    owner = placement.path("owner").asText();
    call(SUPPORT, "place", placement);
  }

  JsonNode call(Script script, String function, Object... arguments) {
    return json(script, function, values(arguments));
  }

  /** Has modules evaluated anew, so that none remembers how the page was. */
  void forgetState() {
    scriptsOfState.clear();
  }

  /** Calls a function with a node that the protocol named. */
  JsonNode callWithNode(Script script, String function, int backendNodeId) {
    JsonNode node =
        send(
            "DOM.resolveNode",
            Map.of("backendNodeId", backendNodeId, "executionContextId", context));
    return json(script, function, List.of(Map.of("objectId", node.at("/object/objectId"))));
  }

  /** The protocol's ids of the nodes in the array that a function returns; 0 for a null. */
  List<Integer> nodeIds(Script script, String function, Object... arguments) {
    Map<String, ?> deep = Map.of("serialization", "deep", "maxDepth", 1);
    JsonNode nodes =
        invoke(
            script,
            "async function (...a) { return %s; }".formatted(callOf(script, function)),
            values(arguments),
            Map.of("serializationOptions", deep, "awaitPromise", true));
    List<Integer> ids = new ArrayList<>();
    // A node that occurs twice is spelled out only once.
    Map<Integer, Integer> repeated = new HashMap<>();
    for (JsonNode node : nodes.at("/deepSerializedValue/value")) {
      int id = node.at("/value/backendNodeId").asInt();
      JsonNode reference = node.path("weakLocalObjectReference");
      ids.add(reference.isMissingNode() ? id : repeated.merge(reference.asInt(), id, Math::max));
    }
    return ids;
  }

  private JsonNode json(Script script, String function, List<?> arguments) {
    String declaration =
        "async function (...a) { return JSON.stringify((await %s) ?? null); }"
            .formatted(callOf(script, function));
    JsonNode result = invoke(script, declaration, arguments, Map.of("awaitPromise", true));
    return DevTools.parse(result.path("value").asText());
  }

  private JsonNode invoke(
      Script script, String declaration, List<?> arguments, Map<String, ?> options) {
    Map<String, Object> parameters = new HashMap<>(options);
    parameters.put("objectId", load(script));
    parameters.put("functionDeclaration", declaration);
    parameters.put("arguments", arguments);
    return send("Runtime.callFunctionOn", parameters).path("result");
  }

  private static String callOf(Script script, String function) {
    return "(await this.load('%s')).%s(...a)".formatted(script.module(), function);
  }

  /** The handle of the script's bundle, which is evaluated on first use. */
  private String load(Script script) {
    for (String resource : script.before()) {
      run(
          scripts,
          resource,
          name -> "function () {" + Script.text(name) + "\nreturn {}; }",
          List.of());
    }
    String library = run(scripts, Script.LIBRARY, Script::function, List.of());
    return run(
        script.lasting() ? scripts : scriptsOfState,
        script.bundle(),
        Script::function,
        List.of(Map.of("objectId", library)));
  }

  /** The handle of what a resource gives, as a function that this world calls once. */
  private String run(
      Map<String, String> handles,
      String resource,
      UnaryOperator<String> asFunction,
      List<?> arguments) {
    return handles.computeIfAbsent(
        resource,
        name -> {
          String place = "globalThis[Symbol.for('%s')]".formatted(name);
          String handle = evaluate("(library) => %s?.(library)".formatted(place), arguments);
          if (handle.isEmpty()) {
            String definition = place + " = " + asFunction.apply(name);
            handle = evaluate("(library) => (%s)(library)".formatted(definition), arguments);
            window.keepScript(name, definition);
          }
          return handle;
        });
  }

  private String evaluate(String function, List<?> arguments) {
    return send(
            "Runtime.callFunctionOn",
            Map.of(
                "functionDeclaration",
                function,
                "arguments",
                arguments,
                "executionContextId",
                context))
        .at("/result/objectId")
        .asText();
  }

  private JsonNode send(String method, Map<String, ?> parameters) {
    JsonNode reply;
    try {
      reply = devTools.send(method, parameters);
    } catch (PlaywrightException e) {
      throw new ScriptException(DriverErrors.describe(e));
    }
    if (reply.has("exceptionDetails")) {
      JsonNode details = reply.path("exceptionDetails");
      throw new ScriptException(details.at("/exception/description").asText(details.toString()));
    }
    return reply;
  }

  private static List<?> values(Object... arguments) {
    return Stream.of(arguments).map(value -> Collections.singletonMap("value", value)).toList();
  }
}
