package org.curbcut.browser;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.microsoft.playwright.CDPSession;
import java.util.Map;
import java.util.function.Consumer;
import org.curbcut.core.Json;
import org.curbcut.core.row.Failure;

/** A page's DevTools protocol session, in our own JSON types. For the browser's thread only. */
public final class DevTools {
  private final CDPSession session;

  public DevTools(CDPSession session) {
    this.session = session;
  }

  public JsonNode send(String method) {
    return send(method, Map.of());
  }

  public JsonNode send(String method, Map<String, ?> parameters) {
    JsonObject message = new JsonObject();
    // A script can be half a megabyte, so it is not encoded only to be parsed again.
    parameters.forEach(
        (name, value) ->
            message.add(
                name,
                value instanceof String text
                    ? new JsonPrimitive(text)
                    : JsonParser.parseString(Json.compact(value))));
    return parse(String.valueOf(session.send(method, message)));
  }

  /** Events arrive only while some call is being made. */
  public void on(String event, Consumer<JsonNode> listener) {
    session.on(event, parameters -> listener.accept(parse(String.valueOf(parameters))));
  }

  void detach() {
    session.detach();
  }

  static JsonNode parse(String json) {
    try {
      return Json.MAPPER.readTree(json);
    } catch (JsonProcessingException e) {
      throw new InspectionException(
          Failure.PAGE, "The page is too large or too deep to read: " + Json.problem(e), e);
    }
  }
}
