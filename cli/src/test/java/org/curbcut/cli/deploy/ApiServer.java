package org.curbcut.cli.deploy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.Prerequisites;

/** The real {@code kube-apiserver} over {@code etcd}, on loopback. It has no node to run a pod. */
final class ApiServer {
  private ApiServer() {}

  /** Starts the server that this kubectl knows, and waits until it is ready. */
  static void start(Programs programs, Kubectl kubectl) throws Exception {
    String clients = "http://127.0.0.1:" + Loopback.freePort();
    String peers = "http://127.0.0.1:" + Loopback.freePort();
    programs.start(
        Prerequisites.program("etcd"),
        "--data-dir=etcd",
        "--listen-client-urls=" + clients,
        "--advertise-client-urls=" + clients,
        "--listen-peer-urls=" + peers,
        "--initial-advertise-peer-urls=" + peers,
        "--initial-cluster=default=" + peers);
    Path key = programs.write("service-accounts.pem", newKey());
    Programs.Running server =
        programs.start(
            Prerequisites.program("kube-apiserver"),
            "--etcd-servers=" + clients,
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--secure-port=" + kubectl.port,
            "--cert-dir=" + kubectl.certificates,
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.0.0.0/24",
            "--service-account-issuer=https://127.0.0.1",
            "--service-account-key-file=" + key,
            "--service-account-signing-key-file=" + key,
            "--token-auth-file="
                + programs.write("tokens.csv", kubectl.token + ",test,test,system:masters\n"));
    server.await(
        "the API server is ready",
        () -> {
          Thread.sleep(400);
          return Files.exists(kubectl.certificates.resolve("apiserver.crt"))
              && kubectl.run("get", "--raw=/readyz").status() == 0;
        });
  }

  private static String newKey() throws NoSuchAlgorithmException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    return "-----BEGIN PRIVATE KEY-----\n"
        + Base64.getMimeEncoder()
            .encodeToString(generator.generateKeyPair().getPrivate().getEncoded())
        + "\n-----END PRIVATE KEY-----\n";
  }
}
