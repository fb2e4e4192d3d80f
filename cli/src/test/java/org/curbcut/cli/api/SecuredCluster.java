package org.curbcut.cli.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.function.Function;
import org.curbcut.cli.User;
import org.curbcut.cli.node.LocalBroker;
import org.curbcut.core.Settings;
import org.curbcut.core.TrustedCertificates;
import org.curbcut.testing.Await;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.Prerequisites;
import org.curbcut.testing.ScriptedModel;

/** One {@code serve} with a token, on a new Kafka with SASL_SSL and a new MinIO with TLS. */
final class SecuredCluster implements AutoCloseable {
  static final int SLOTS = 2;
  static final int WINDOW = 4;
  static final String MODEL = "compatible:scripted";
  static final String MODEL_KEY = "key-of-the-operator";

  final String token = UUID.randomUUID().toString();
  final int port = Loopback.freePort();
  final CheckedClient client = new CheckedClient(port, "Authorization", "Bearer " + token);
  final User operator;
  final ScriptedModel model;
  volatile Function<ScriptedModel.Request, ScriptedModel.Answer> script;

  private Process minio;
  private LocalBroker broker;
  private User.Running serve;

  SecuredCluster(Path folder) throws IOException {
    operator = new User(folder);
    model = new ScriptedModel(request -> script.apply(request));
  }

  void start() throws Exception {
    Certificate certificate = Certificate.in(operator.folder.resolve("certs"));
    startMinio(certificate);
    startKafka(certificate);
    awaitMinio();
    operator.writeSite(0);
    operator.write(
        "models.yaml",
        """
        prices: prices.json
        models:
          - model: %s
            base_url: %s
        """
            .formatted(MODEL, model.baseUrl()));
    operator.environment.putAll(
        Map.of(
            "CURBCUT_TOKEN",
            token,
            "CURBCUT_API_KEY",
            MODEL_KEY,
            "CURBCUT_WINDOW",
            String.valueOf(WINDOW),
            "CURBCUT_JAVA_OPTS",
            "-Xmx512m -XX:TieredStopAtLevel=1"));
    serve = operator.start("serve --models models.yaml --concurrency " + SLOTS + " --port " + port);
    Await.until(
        "the server is ready",
        () -> {
          assertThat(serve.process().isAlive()).as(serve.err()).isTrue();
          return Loopback.get(port, "/q/health/ready").isPresent();
        });
  }

  private void startMinio(Certificate certificate) throws IOException {
    String address = "127.0.0.1:" + Loopback.freePort();
    String secret = UUID.randomUUID().toString();
    ProcessBuilder builder =
        new ProcessBuilder(
                Prerequisites.program("minio").toString(),
                "server",
                Files.createDirectories(operator.folder.resolve("objects")).toString(),
                "--address=" + address,
                "--certs-dir=" + certificate.pem().getParent())
            .redirectErrorStream(true)
            .redirectOutput(operator.folder.resolve("minio.log").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "MINIO_ROOT_USER", "curbcut-test",
                "MINIO_ROOT_PASSWORD", secret,
                "MINIO_UPDATE", "off",
                "MINIO_BROWSER", "off"));
    minio = builder.start();
    operator.environment.putAll(
        Map.of(
            "CURBCUT_S3",
            "https://" + address,
            "CURBCUT_S3_CA",
            certificate.pem().toString(),
            "CURBCUT_S3_BUCKET",
            "made-when-missing",
            "CURBCUT_S3_ACCESS_KEY",
            "curbcut-test",
            "CURBCUT_S3_SECRET_KEY",
            secret));
  }

  private void awaitMinio() {
    HttpClient https =
        HttpClient.newBuilder()
            .sslContext(
                TrustedCertificates.named(settings(), "CURBCUT_S3_CA").orElseThrow().context())
            .build();
    HttpRequest health =
        HttpRequest.newBuilder(URI.create(settings().s3().orElseThrow() + "/minio/health/cluster"))
            .build();
    Await.until(
        "MinIO is ready",
        () ->
            https
                .sendAsync(health, HttpResponse.BodyHandlers.discarding())
                .handle((response, failure) -> response != null && response.statusCode() == 200)
                .join());
  }

  private void startKafka(Certificate certificate) throws Exception {
    Properties config = new Properties();
    config.put("listener.security.protocol.map", "CLIENTS:SASL_SSL,CONTROLLER:PLAINTEXT");
    config.put("sasl.enabled.mechanisms", "PLAIN");
    config.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
    config.put(
        "listener.name.clients.plain.sasl.jaas.config",
        "org.apache.kafka.common.security.plain.PlainLoginModule required username=broker"
            + " password=own user_broker=own user_curbcut='a \"b\\\\c;';");
    config.put("ssl.keystore.type", "PKCS12");
    config.put("ssl.keystore.location", certificate.store().toString());
    config.put("ssl.keystore.password", Certificate.PASSWORD);
    config.put("ssl.truststore.type", "PEM");
    config.put("ssl.truststore.location", certificate.pem().toString());
    broker = new LocalBroker(operator.folder.resolve("kafka"), 0, config);
    operator.environment.putAll(
        Map.of(
            "CURBCUT_KAFKA", broker.address(),
            "CURBCUT_KAFKA_SECURITY_PROTOCOL", "SASL_SSL",
            "CURBCUT_KAFKA_CA", certificate.pem().toString(),
            "CURBCUT_KAFKA_USERNAME", "curbcut",
            "CURBCUT_KAFKA_PASSWORD", "a \"b\\c;",
            "CURBCUT_KAFKA_PARTITIONS", "2"));
  }

  Settings settings() {
    return new Settings(operator.environment);
  }

  String url() {
    return "http://127.0.0.1:" + port;
  }

  String log() throws IOException {
    return serve.err();
  }

  @Override
  public void close() {
    operator.close();
    model.close();
    if (minio != null) {
      minio.destroyForcibly().onExit().join();
    }
    if (broker != null) {
      broker.close();
    }
  }
}
