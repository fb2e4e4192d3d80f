package org.curbcut.cli.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.curbcut.cli.AsAUser;
import org.curbcut.cli.node.TopicAdmin;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Brokers;
import org.curbcut.core.message.Topics;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The API on real parts. Its cases are nested here so that they share one cluster. */
class ApiTest extends AsAUser {
  private static SecuredCluster cluster;

  @BeforeAll
  static void startCluster(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder)
      throws Exception {
    cluster = new SecuredCluster(folder);
    cluster.start();
  }

  @BeforeEach
  void answerAtOnce() {
    cluster.script = request -> ScriptedModel.verdict("false");
  }

  @AfterAll
  static void stopCluster() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Nested
  class Access extends AccessCases {
    Access() {
      super(cluster);
    }
  }

  @Nested
  class Runs extends RunCases {
    Runs() {
      super(cluster);
    }
  }

  @Nested
  class Commands extends CommandCases {
    Commands() {
      super(cluster, () -> user);
    }
  }

  @Test
  void theTopicsAndTheBucketWereCreated() throws Exception {
    try (Admin admin = Admin.create(Brokers.of(cluster.settings()).config(Map.of()))) {
      assertThat(admin.describeTopics(Topics.CLUSTER.all()).allTopicNames().get().values())
          .hasSize(4)
          .allMatch(topic -> topic.partitions().size() == 2);
    }
    assertThat(cluster.operator.folder.resolve("objects/made-when-missing")).isDirectory();
  }

  @Test
  void kafkaRefusesAWrongPasswordWhichIsNotShown() {
    Settings wrong = cluster.settings().with("CURBCUT_KAFKA_PASSWORD", "a-wrong-one");

    assertThatThrownBy(() -> TopicAdmin.createTopics(Brokers.of(wrong), Topics.CLUSTER, wrong))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("Authentication failed")
        .hasMessageNotContaining("a-wrong-one");
  }

  @Test
  void neitherServerIsTrustedWithoutItsAuthority() {
    Settings wary = cluster.settings().with("CURBCUT_KAFKA_CA", "").with("CURBCUT_S3_CA", "");

    assertThatThrownBy(() -> TopicAdmin.createTopics(Brokers.of(wary), Topics.CLUSTER, wary))
        .hasMessageContainingAll("Cannot use Kafka", "certification path");
    assertThatThrownBy(() -> ObjectStore.open(wary))
        .hasMessageContainingAll("CURBCUT_S3", "certification path");
  }
}
