package org.curbcut.core.criteria;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;
import org.jspecify.annotations.Nullable;

/**
 * Loads criterion folders. Each is named for its criterion and holds {@code criterion.json} and
 * {@code skill.md}. A user's folder takes the place of the built-in one with the same name, and may
 * hold a skill alone.
 */
public final class Definitions {
  private static final String SETTINGS = "criterion.json";
  private static final String SKILL = "skill.md";

  private Definitions() {}

  /** The definitions that ship with Curbcut, by criterion. */
  public static Map<String, Definition> builtIn() {
    Map<String, Definition> found = new LinkedHashMap<>();
    for (Criterion criterion : Catalog.auditable()) {
      String folder = criterion.id() + "/";
      Resources.find(Definitions.class, folder + SETTINGS)
          .map(
              json ->
                  parse(json, Resources.text(Definitions.class, folder + SKILL), folder + SETTINGS))
          .ifPresent(definition -> found.put(criterion.id(), definition));
    }
    return found;
  }

  /** The built-in definitions, overlaid by those in the folders below {@code own}. */
  public static Map<String, Definition> load(@Nullable Path own) {
    Map<String, Definition> found = builtIn();
    if (own != null) {
      found.putAll(in(own));
    }
    return found;
  }

  /** The definitions in the folders below {@code own}, by criterion. */
  public static Map<String, Definition> in(Path own) {
    Map<String, Definition> found = new LinkedHashMap<>();
    for (Path folder : folders(own)) {
      String id;
      try {
        id = Catalog.get(folder.getFileName().toString()).id();
      } catch (InputException e) {
        throw new InputException(folder + ": " + e.getMessage(), e);
      }
      Path settings = folder.resolve(SETTINGS);
      Path skill = folder.resolve(SKILL);
      boolean skillAlone = Files.exists(skill) && !Files.exists(settings);
      String json =
          skillAlone ? Resources.text(Definitions.class, id + "/" + SETTINGS) : read(settings);
      found.put(id, parse(json, read(skill), settings.toString()));
    }
    return found;
  }

  private static List<Path> folders(Path own) {
    if (!Files.isDirectory(own)) {
      throw new InputException("The folder of criteria " + own + " does not exist.");
    }
    try (Stream<Path> children = Files.list(own)) {
      List<Path> folders =
          children
              .filter(
                  child ->
                      Files.isDirectory(child) && !child.getFileName().toString().startsWith("."))
              .sorted()
              .toList();
      if (folders.isEmpty()) {
        throw new InputException(own + " holds no criterion folder, such as 1.1.1/.");
      }
      return folders;
    } catch (IOException e) {
      throw InputException.unreadable("the folder of criteria", own, e);
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw InputException.unreadable("the criterion file", file, e);
    }
  }

  private static Definition parse(String settings, String skill, String origin) {
    JsonNode json;
    try {
      json = Json.MAPPER.readTree(settings);
    } catch (JsonProcessingException e) {
      throw new InputException(origin + ", line " + Json.line(e) + ": " + Json.problem(e), e);
    }
    JsonNode first = json.path("first_operation");
    if (!first.isTextual()) {
      throw new InputException(origin + ": first_operation must name a probe.");
    }
    Set<String> probes = new LinkedHashSet<>(List.of(first.asText()));
    probes.addAll(names(json, "probes", origin));
    return new Definition(
        first.asText(),
        List.copyOf(probes),
        names(json, "tools", origin),
        json.path("measured").asText(""),
        json.path("judged").asText(""),
        skill.strip(),
        json.path("applies").textValue());
  }

  private static List<String> names(JsonNode json, String field, String origin) {
    JsonNode list = json.path(field);
    if (!list.isMissingNode()
        && !(list.isArray() && list.valueStream().allMatch(JsonNode::isTextual))) {
      throw new InputException(origin + ": " + field + " must be a list of tool names.");
    }
    return list.valueStream().map(JsonNode::asText).toList();
  }
}
