package org.curbcut.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** The real {@code minio} server, on loopback, with keys made up for this one start. */
public final class MinioServer implements AutoCloseable {
  private final String secret = UUID.randomUUID().toString();
  private final int port;
  private final ProcessBuilder builder;
  private Process process;

  public MinioServer(Path folder) throws IOException {
    this(folder, folder.resolve("data"));
  }

  /** A server whose objects are kept apart from its log. */
  public MinioServer(Path folder, Path data) throws IOException {
    Path minio = Prerequisites.program("minio");
    port = Loopback.freePort();
    Files.createDirectories(folder);
    Files.createDirectories(data);
    builder =
        new ProcessBuilder(
                minio.toString(),
                "server",
                data.toString(),
                "--address",
                "127.0.0.1:" + port,
                "--certs-dir",
                folder.resolve("certs").toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("minio.log").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "MINIO_ROOT_USER",
                "curbcut-test",
                "MINIO_ROOT_PASSWORD",
                secret,
                "MINIO_UPDATE",
                "off",
                "MINIO_BROWSER",
                "off"));
    process = builder.start();
    awaitReady();
  }

  /** Starts it again after {@link #close}, on the same port and objects. */
  public void restart() throws IOException {
    process = builder.start();
    awaitReady();
  }

  private void awaitReady() {
    Await.until("MinIO is ready", () -> Loopback.get(port, "/minio/health/cluster").isPresent());
  }

  /** The variables that point Curbcut at this server. */
  public Map<String, String> environment() {
    return Map.of(
        "CURBCUT_S3",
        "http://127.0.0.1:" + port,
        "CURBCUT_S3_ACCESS_KEY",
        "curbcut-test",
        "CURBCUT_S3_SECRET_KEY",
        secret);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
