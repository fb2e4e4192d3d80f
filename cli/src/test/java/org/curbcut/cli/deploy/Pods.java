package org.curbcut.cli.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.Prerequisites;

/**
 * Runs the containers of manifests as plain processes, with their own arguments and variables and
 * those of their image. Only addresses, mounted paths and secrets are replaced, and {@link
 * Programs} adds one JVM flag.
 */
final class Pods {
  private static final Pattern ENV = Pattern.compile("(?m)^ENV (\\w+)=(.*)$");

  private final Programs programs;
  private final Manifests cluster;
  private final Map<String, Integer> ports = new HashMap<>();
  private final Map<String, String> secrets = new HashMap<>();

  Pods(Programs programs, Manifests cluster) {
    this.programs = programs;
    this.cluster = cluster;
  }

  /** The loopback port that stands for the port of the pod curbcut-NAME. */
  int port(String name) throws IOException {
    if (!ports.containsKey(name)) {
      ports.put(name, Loopback.freePort());
    }
    return ports.get(name);
  }

  /** The made-up value of a reference from {@link Manifests#environment}. */
  String secret(String reference) {
    return secrets.computeIfAbsent(reference, unused -> UUID.randomUUID().toString());
  }

  /** Where a pod's volume is. */
  Path volume(String pod, String volume) throws IOException {
    return Files.createDirectories(programs.folder.resolve("pods/" + pod + "/" + volume));
  }

  Programs.Running start(Manifests manifests, String name, String dockerfile, Path program)
      throws IOException {
    Map<String, String> replacements = addresses(manifests.container(name), name);
    replacements.putAll(mounts(manifests, name));
    Map<String, String> environment = new HashMap<>();
    ENV.matcher(Files.readString(Prerequisites.checkout().resolve("deploy/" + dockerfile)))
        .results()
        .forEach(line -> environment.put(line.group(1), line.group(2)));
    environment.putAll(manifests.environment(name));
    environment.replaceAll(
        (key, value) -> value.startsWith("secret:") ? secret(value) : local(value, replacements));
    List<String> arguments =
        manifests.arguments(name).stream().map(word -> local(word, replacements)).toList();
    return programs.startWith(environment, program, arguments);
  }

  /** Waits until the path of each of a container's three probes answers. */
  void awaitProbes(String name, Programs.Running running) throws IOException {
    int port = port(name);
    JsonNode container = cluster.container(name);
    for (String probe : List.of("startupProbe", "livenessProbe", "readinessProbe")) {
      JsonNode request = container.path(probe).required("httpGet");
      assertThat(request.path("port")).isEqualTo(container.at("/ports/0/name"));
      running.await(
          "the " + probe + " of " + name + " passes",
          () -> {
            Thread.sleep(100);
            return Loopback.get(port, request.path("path").asText()).isPresent();
          });
    }
  }

  private Map<String, String> addresses(JsonNode container, String name) throws IOException {
    Map<String, String> addresses = new HashMap<>();
    for (JsonNode service : cluster.all("Service")) {
      String pod = service.at("/spec/selector/app.kubernetes.io~1component").asText();
      JsonNode port = service.at("/spec/ports/0");
      assertThat(port.path("targetPort")).isEqualTo(cluster.container(pod).at("/ports/0/name"));
      addresses.put(
          service.at("/metadata/name").asText() + ":" + port.path("port").asInt(),
          "127.0.0.1:" + port(pod));
    }
    int own = container.at("/ports/0/containerPort").asInt();
    addresses.put("--host=0.0.0.0", "--host=127.0.0.1");
    addresses.put("--port=" + own, "--port=" + port(name));
    addresses.put("--address=0.0.0.0:" + own, "--address=127.0.0.1:" + port(name));
    return addresses;
  }

  private Map<String, String> mounts(Manifests manifests, String name) throws IOException {
    Map<String, String> paths = new HashMap<>();
    for (JsonNode mount : manifests.container(name).path("volumeMounts")) {
      paths.put(
          mount.path("mountPath").asText(), volume(name, mount.path("name").asText()).toString());
    }
    for (JsonNode volume : manifests.pod(name).path("volumes")) {
      if (volume.has("configMap")) {
        Path folder = volume(name, volume.path("name").asText());
        for (Map.Entry<String, String> file :
            manifests.configMap(volume.path("configMap")).entrySet()) {
          Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
      }
    }
    return paths;
  }

  /** Fails on a path that is not mounted, and on an address or port that no manifest provides. */
  private static String local(String value, Map<String, String> replacements) {
    for (Map.Entry<String, String> known : replacements.entrySet()) {
      Matcher found =
          Pattern.compile("(?<=^|=|://)" + Pattern.quote(known.getKey()) + "(?=/|$)")
              .matcher(value);
      if (found.find()) {
        return found.replaceFirst(Matcher.quoteReplacement(known.getValue()));
      }
    }
    assertThat(value).doesNotContainPattern("/|:\\d|^--(host|port|address)");
    return value;
  }
}
