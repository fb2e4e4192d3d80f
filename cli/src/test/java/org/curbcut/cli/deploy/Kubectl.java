package org.curbcut.cli.deploy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.Prerequisites;

/** The real {@code kubectl}. The only server that it knows is on a loopback port of its own. */
final class Kubectl {
  static final Path K8S = Prerequisites.checkout().resolve("k8s");

  final int port = Loopback.freePort();
  final String token = UUID.randomUUID().toString();
  final Path certificates;
  final Path config;
  private final Path program = Prerequisites.program("kubectl");
  private final Programs programs;

  Kubectl(Programs programs) throws IOException {
    this.programs = programs;
    certificates = programs.folder.resolve("certificates");
    config =
        programs.write(
            "kubeconfig",
            """
            apiVersion: v1
            kind: Config
            current-context: test
            contexts: [{name: test, context: {cluster: test, user: test}}]
            users: [{name: test, user: {token: %s}}]
            clusters:
              - name: test
                cluster: {server: 'https://127.0.0.1:%d', certificate-authority: '%s'}
            """
                .formatted(token, port, certificates.resolve("apiserver.crt")));
  }

  Programs.Running run(Object... arguments) throws IOException {
    return programs.startWith(Map.of("KUBECONFIG", config.toString()), program, List.of(arguments));
  }

  /** What a folder of k8s/ comes to. This needs no server. */
  Manifests render(String kustomization) throws IOException {
    return new Manifests(run("kustomize", K8S.resolve(kustomization)).output());
  }
}
