package org.curbcut.core.message;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.TrustedCertificates;

/** How to reach Kafka. It may hold a password, so only its address is ever shown. */
public final class Brokers {
  private static final String PREFIX = "CURBCUT_KAFKA_";
  private static final List<String> PROTOCOLS =
      List.of("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL");
  private static final List<String> MECHANISMS = List.of("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512");

  private final String address;
  private final Map<String, Object> security;

  private Brokers(String address, Map<String, Object> security) {
    this.address = address;
    this.security = security;
  }

  /** Bootstrap servers that ask for neither TLS nor a password. */
  public static Brokers plain(String address) {
    return new Brokers(address, Map.of());
  }

  /**
   * The outside Kafka of the settings, which must name one.
   *
   * @throws InputException if its security settings contradict each other
   */
  public static Brokers of(Settings settings) {
    String protocol = oneOf(settings, "SECURITY_PROTOCOL", PROTOCOLS);
    Map<String, Object> security = new HashMap<>();
    for (String variable : settings.all().keySet()) {
      String value = settings.get(variable).orElse(null);
      if (value == null || !variable.startsWith(PREFIX)) {
        continue;
      }
      String name = variable.substring(PREFIX.length());
      // Kafka would ignore these, and the operator would take the connection for a safe one.
      if (name.matches("CA|SSL_.*")) {
        require(protocol.endsWith("SSL"), name, "SSL or SASL_SSL");
      } else if (name.matches("USERNAME|PASSWORD|SASL_(?!MECHANISM$).*")) {
        require(protocol.startsWith("SASL"), name, "SASL_SSL or SASL_PLAINTEXT");
      }
      // Any client property of these two families, such as a key store or an OAuth handler.
      if (name.matches("(SASL|SSL)_.*")) {
        security.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), value);
      }
    }
    security.put("security.protocol", protocol);
    if (TrustedCertificates.named(settings, PREFIX + "CA").isPresent()) {
      security.put("ssl.truststore.type", "PEM");
      security.put("ssl.truststore.location", settings.get(PREFIX + "CA").orElseThrow());
    }
    if (protocol.startsWith("SASL") && !security.containsKey("sasl.jaas.config")) {
      String mechanism = oneOf(settings, "SASL_MECHANISM", MECHANISMS);
      security.put("sasl.mechanism", mechanism);
      security.put(
          "sasl.jaas.config",
          "org.apache.kafka.common.security.%s required username=\"%s\" password=\"%s\";"
              .formatted(
                  mechanism.equals("PLAIN") ? "plain.PlainLoginModule" : "scram.ScramLoginModule",
                  quoted(settings, "USERNAME"),
                  quoted(settings, "PASSWORD")));
    }
    return new Brokers(settings.kafka().orElseThrow(), security);
  }

  private static String oneOf(Settings settings, String name, List<String> known) {
    String value = settings.get(PREFIX + name).orElse(known.get(0)).toUpperCase(Locale.ROOT);
    if (!known.contains(value)) {
      throw new InputException(
          "%s must be one of %s, not '%s'."
              .formatted(PREFIX + name, String.join(", ", known), value));
    }
    return value;
  }

  private static void require(boolean suits, String name, String protocols) {
    if (!suits) {
      throw new InputException(
          "%s is set, so %sSECURITY_PROTOCOL must be %s."
              .formatted(PREFIX + name, PREFIX, protocols));
    }
  }

  private static String quoted(Settings settings, String name) {
    return settings
        .get(PREFIX + name)
        .orElseThrow(
            () -> new InputException("SASL needs " + PREFIX + name + ", which is not set."))
        .replace("\\", "\\\\")
        .replace("\"", "\\\"")
        .replace("\r", "\\r")
        .replace("\n", "\\n");
  }

  public String address() {
    return address;
  }

  /** The configuration of a client, with its own properties added. */
  public Map<String, Object> config(Map<String, ?> own) {
    Map<String, Object> config = new HashMap<>(security);
    config.put("bootstrap.servers", address);
    config.put("enable.metrics.push", false);
    config.putAll(own);
    return config;
  }
}
