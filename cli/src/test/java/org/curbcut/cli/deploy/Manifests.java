package org.curbcut.cli.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.curbcut.core.Json;
import org.yaml.snakeyaml.Yaml;

/** Kubernetes objects, as Kustomize prints them. */
final class Manifests {
  static final List<String> ROLES = List.of("dispatcher", "scorer", "worker");

  private final List<JsonNode> objects;

  Manifests(String yaml) {
    objects = each(new Yaml().loadAll(yaml)).map(Json.MAPPER::<JsonNode>valueToTree).toList();
  }

  static <T> Stream<T> each(Iterable<T> items) {
    return StreamSupport.stream(items.spliterator(), false);
  }

  static List<String> texts(JsonNode array) {
    return each(array).map(JsonNode::asText).toList();
  }

  static Map<String, String> entries(JsonNode object) {
    Map<String, String> entries = new HashMap<>();
    object.properties().forEach(entry -> entries.put(entry.getKey(), entry.getValue().asText()));
    return entries;
  }

  List<JsonNode> all(String kinds) {
    return objects.stream().filter(o -> o.path("kind").asText().matches(kinds)).toList();
  }

  JsonNode named(String kinds, String name) {
    return all(kinds).stream()
        .filter(object -> object.at("/metadata/name").asText().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("There is no " + kinds + " named " + name));
  }

  /** The pod of the workload curbcut-NAME. */
  JsonNode pod(String name) {
    return named("Deployment|StatefulSet|Job", "curbcut-" + name).at("/spec/template/spec");
  }

  JsonNode container(String name) {
    return pod(name).at("/containers/0");
  }

  List<String> arguments(String name) {
    return texts(container(name).path("args"));
  }

  /** The number in a container's {@code --option=N}. */
  int option(String name, String option) {
    return arguments(name).stream()
        .filter(argument -> argument.startsWith(option + "="))
        .map(argument -> Integer.parseInt(argument.substring(option.length() + 1)))
        .findFirst()
        .orElseThrow();
  }

  Map<String, String> configMap(JsonNode reference) {
    return entries(named("ConfigMap", reference.path("name").asText()).path("data"));
  }

  /** A container's variables. The value of one from a Secret is the secret's name and key. */
  Map<String, String> environment(String name) {
    Map<String, String> environment = new HashMap<>();
    for (JsonNode source : container(name).path("envFrom")) {
      if (source.has("configMapRef")) {
        environment.putAll(configMap(source.path("configMapRef")));
      }
    }
    for (JsonNode variable : container(name).path("env")) {
      JsonNode secret = variable.at("/valueFrom/secretKeyRef");
      environment.put(
          variable.path("name").asText(),
          secret.isMissingNode()
              ? variable.path("value").asText()
              : "secret:" + secret.path("name").asText() + "/" + secret.path("key").asText());
    }
    return environment;
  }
}
