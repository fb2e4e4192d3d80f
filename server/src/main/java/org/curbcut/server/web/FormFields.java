package org.curbcut.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Texts;

/** A query, or a form that was sent. A missing field is empty. */
record FormFields(Map<String, String> values) {
  /**
   * Reads what a browser encodes.
   *
   * @throws InputException if it is something else
   */
  static FormFields parse(String encoded) {
    Map<String, String> values = new HashMap<>();
    for (String pair : encoded.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      try {
        values.put(
            URLDecoder.decode(parts[0], UTF_8),
            parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8).strip());
      } catch (IllegalArgumentException strayPercentSign) {
        throw new InputException("The request is not encoded as a form.");
      }
    }
    return new FormFields(values);
  }

  String get(String name) {
    return values.getOrDefault(name, "");
  }

  /** The constant that a field names. */
  <E extends Enum<E>> E choice(String name, Class<E> type) {
    return Stream.of(type.getEnumConstants())
        .filter(each -> each.name().equalsIgnoreCase(get(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "'" + Texts.cut(get(name), 40) + "' is no choice for " + name + "."));
  }
}
