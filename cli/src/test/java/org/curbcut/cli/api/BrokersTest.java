package org.curbcut.cli.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Brokers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BrokersTest {
  private static Brokers brokers(String... assignments) {
    Map<String, String> environment = new HashMap<>(Map.of("CURBCUT_KAFKA", "kafka.test:9092"));
    for (String assignment : assignments) {
      String[] sides = assignment.split("=", 2);
      environment.put("CURBCUT_KAFKA_" + sides[0], sides[1]);
    }
    return Brokers.of(new Settings(environment));
  }

  @Test
  void anAddressAloneIsPlainText() {
    assertThat(brokers().config(Map.of("acks", "all")))
        .containsEntry("bootstrap.servers", "kafka.test:9092")
        .containsEntry("security.protocol", "PLAINTEXT")
        .containsEntry("acks", "all");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\"b", "a\\", "a\\nb", "a\nb", "a\rb", "a\"; b='c", "//é/*"})
  void kafkaReadsAPasswordAsItWasGiven(String password) {
    Map<String, Object> config =
        brokers(
                "SECURITY_PROTOCOL=sasl_ssl",
                "SASL_MECHANISM=scram-sha-512",
                "USERNAME=curbcut",
                "PASSWORD=" + password)
            .config(Map.of());

    Password jaas = new Password((String) config.get("sasl.jaas.config"));
    var login =
        JaasContext.loadClientContext(Map.of("sasl.jaas.config", jaas))
            .configurationEntries()
            .get(0);
    assertThat(login.getOptions()).isEqualTo(Map.of("username", "curbcut", "password", password));
    assertThat(login.getLoginModuleName()).endsWith("ScramLoginModule");
    assertThat(config).containsEntry("sasl.mechanism", "SCRAM-SHA-512");
  }

  @Test
  void otherSaslAndSslPropertiesPassThrough() {
    Brokers brokers =
        brokers(
            "SECURITY_PROTOCOL=SASL_SSL",
            "SASL_MECHANISM=OAUTHBEARER",
            "SASL_JAAS_CONFIG=own",
            "SSL_KEYSTORE_LOCATION=client.p12");

    assertThat(brokers.config(Map.of()))
        .containsEntry("sasl.mechanism", "OAUTHBEARER")
        .containsEntry("sasl.jaas.config", "own")
        .containsEntry("ssl.keystore.location", "client.p12");
  }

  @ParameterizedTest
  @CsvSource({
    "SECURITY_PROTOCOL=TLS, CURBCUT_KAFKA_SECURITY_PROTOCOL must be one of",
    "USERNAME=a, must be SASL_SSL or SASL_PLAINTEXT",
    "PASSWORD=b, must be SASL_SSL or SASL_PLAINTEXT",
    "SASL_JAAS_CONFIG=own, must be SASL_SSL or SASL_PLAINTEXT",
    "SSL_KEYSTORE_LOCATION=client.p12, must be SSL or SASL_SSL",
    "CA=ca.pem, must be SSL or SASL_SSL",
    "SECURITY_PROTOCOL=SSL CA=missing.pem, CURBCUT_KAFKA_CA",
    "SECURITY_PROTOCOL=SASL_SSL USERNAME=a, needs CURBCUT_KAFKA_PASSWORD",
    "SECURITY_PROTOCOL=SASL_SSL SASL_MECHANISM=MD5, CURBCUT_KAFKA_SASL_MECHANISM must be one of"
  })
  void settingsThatDoNotFitAreRefused(String assignments, String why) {
    assertThatThrownBy(() -> brokers(assignments.split(" ")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(why);
  }
}
