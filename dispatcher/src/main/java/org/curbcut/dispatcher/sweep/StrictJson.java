package org.curbcut.dispatcher.sweep;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import java.io.IOException;
import java.util.stream.Collectors;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;

/** Reads JSON that a user wrote, in which an unknown key is a mistake. */
public final class StrictJson {
  private static final ObjectMapper MAPPER =
      Json.MAPPER
          .copy()
          .setDefaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);

  private StrictJson() {}

  /**
   * Reads an object.
   *
   * @param origin where it came from, for the error message
   * @throws InputException naming the line or the key that is wrong
   */
  public static <T> T read(byte[] json, Class<T> type, String origin) {
    try {
      T value = MAPPER.readValue(json, type);
      if (value == null) {
        throw new InputException(origin + " must be a JSON object.");
      }
      return value;
    } catch (UnrecognizedPropertyException e) {
      throw new InputException(
          "%s: Unknown key %s. There are: %s."
              .formatted(
                  origin,
                  place(e),
                  e.getKnownPropertyIds().stream()
                      .map(String::valueOf)
                      .sorted()
                      .collect(Collectors.joining(", "))),
          e);
    } catch (IOException e) {
      if (e instanceof JsonMappingException wrong
          && !(e.getCause() instanceof JsonParseException)) {
        throw new InputException(
            wrong.getPath().isEmpty()
                ? origin + " must be one JSON object."
                : origin + ": " + place(wrong) + " is empty, or has the wrong kind of value.",
            e);
      }
      throw new InputException(
          "%s, line %d: Not valid JSON: %s"
              .formatted(
                  origin,
                  e instanceof JsonProcessingException at ? Json.line(at) : 1,
                  Json.problem(e)),
          e);
    }
  }

  private static String place(JsonMappingException e) {
    return e.getPath().stream()
        .map(
            step ->
                step.getFieldName() == null
                    ? "[" + (step.getIndex() + 1) + "]"
                    : "." + step.getFieldName())
        .collect(Collectors.joining())
        .replaceFirst("^\\.", "");
  }
}
