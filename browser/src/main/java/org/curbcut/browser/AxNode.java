package org.curbcut.browser;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What Chromium tells assistive technology about an element.
 *
 * @param role the ARIA role, or Chromium's own name where there is none; {@code none} if ignored
 * @param nameSource what gave the name: an attribute such as {@code aria-label}, {@code alt} or
 *     {@code title}, a native source such as {@code labelfor}, or {@code contents}; else empty
 * @param ignored whether the element is left out of the accessibility tree
 * @param states properties as the DevTools protocol names them, such as {@code focusable}, {@code
 *     checked}, {@code expanded} and {@code level}; for an ignored element, the reasons
 */
public record AxNode(
    String role,
    String name,
    String nameSource,
    String description,
    String value,
    boolean ignored,
    Map<String, String> states) {
  static final AxNode ABSENT = new AxNode("none", "", "", "", "", true, Map.of());

  static AxNode of(JsonNode node) {
    Map<String, String> states = new TreeMap<>();
    for (String list : List.of("properties", "ignoredReasons")) {
      for (JsonNode property : node.path(list)) {
        JsonNode value = property.at("/value/value");
        if (!value.isMissingNode() || list.equals("ignoredReasons")) {
          states.put(property.path("name").asText(), value.asText("true"));
        }
      }
    }
    return new AxNode(
        node.at("/role/value").asText("none"),
        node.at("/name/value").asText().strip(),
        nameSource(node),
        node.at("/description/value").asText(),
        node.at("/value/value").asText(),
        node.path("ignored").asBoolean(),
        Collections.unmodifiableMap(states));
  }

  private static String nameSource(JsonNode node) {
    for (JsonNode source : node.at("/name/sources")) {
      if (!source.at("/value/value").asText().isEmpty() && !source.path("superseded").asBoolean()) {
        return source
            .path("nativeSource")
            .asText(source.path("attribute").asText(source.path("type").asText()));
      }
    }
    return "";
  }
}
