package org.curbcut.core.label;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.curbcut.core.Json;
import org.curbcut.core.UserFile;

/** Reads an array of objects, or objects one after another. */
final class JsonRows {
  private JsonRows() {}

  static void read(UserFile file, Consumer<Tables.Line> action) throws IOException {
    var reader = Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    try (JsonParser parser = Json.MAPPER.createParser(file.text())) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        long number = parser.currentTokenLocation().getLineNr();
        if (token == JsonToken.START_OBJECT) {
          JsonNode object = reader.readTree(parser);
          Map<String, String> cells = new LinkedHashMap<>();
          object.forEachEntry(
              (key, value) ->
                  cells.put(
                      Header.name(key),
                      value.isValueNode() ? Cells.trim(value.asText("")) : value.toString()));
          action.accept(new Tables.Line(number, cells));
        } else if (token.isScalarValue()) {
          throw Tables.at(file.path(), number, "Expected an object for each row.");
        }
      }
    } catch (JsonProcessingException e) {
      throw Tables.at(file.path(), Json.line(e), "Not valid JSON: " + Json.problem(e) + ".");
    }
  }
}
