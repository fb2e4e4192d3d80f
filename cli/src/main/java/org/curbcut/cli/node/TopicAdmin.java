package org.curbcut.cli.node;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.utils.Utils;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Brokers;
import org.curbcut.core.message.Topics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates and removes a pipeline's topics. */
public final class TopicAdmin {
  /** The most worker nodes that can share the tasks of a cluster whose topics we create. */
  private static final int SHARED_PARTITIONS = 12;

  private static final int TIMEOUT_MILLIS = 15_000;

  private static final String REMEDY =
      "\nCheck CURBCUT_KAFKA and its security settings, or unset it to use the embedded broker.";
  private static final Logger LOG = LoggerFactory.getLogger(TopicAdmin.class);

  private TopicAdmin() {}

  /**
   * Creates the topics that are missing, with the broker's default replication.
   *
   * @throws InputException if the broker cannot be reached
   */
  public static void createTopics(String address, Topics topics) {
    createTopics(Brokers.plain(address), topics, new Settings(Map.of()));
  }

  /** As above, with as many partitions as the settings ask for. */
  public static void createTopics(Brokers brokers, Topics topics, Settings settings) {
    Optional<Integer> partitions =
        Optional.of(
            topics.equals(Topics.CLUSTER)
                ? settings.number("CURBCUT_KAFKA_PARTITIONS", SHARED_PARTITIONS, 1, 1000)
                : 1);
    List<NewTopic> wanted =
        topics.all().stream()
            .map(name -> new NewTopic(name, partitions, Optional.empty()))
            .toList();
    withAdmin(
        brokers,
        admin -> {
          // An account may be allowed to use topics, and not to create them.
          Set<String> there =
              admin.listTopics().names().toCompletionStage().toCompletableFuture().join();
          List<NewTopic> missing =
              wanted.stream().filter(topic -> !there.contains(topic.name())).toList();
          for (var created : admin.createTopics(missing).values().values()) {
            try {
              created.toCompletionStage().toCompletableFuture().join();
            } catch (CompletionException e) {
              if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
              }
            }
          }
        });
  }

  /**
   * Checks the settings of an outside Kafka, if one is named, and that it takes a connection.
   *
   * @throws InputException if not
   */
  public static void check(Settings settings) {
    if (settings.kafka().isPresent()) {
      checkListening(Brokers.of(settings).address());
    }
  }

  /**
   * Refuses at once what a Kafka client would only time out on.
   *
   * @throws InputException if none of the bootstrap servers takes a connection
   */
  public static void checkListening(String address) {
    for (String server : address.split("\\s*,\\s*", -1)) {
      String host = Utils.getHost(server);
      Integer port = Utils.getPort(server);
      if (host == null || port == null) {
        throw new InputException("CURBCUT_KAFKA must list HOST:PORT, not '" + server + "'.");
      }
      try (Socket socket = new Socket()) {
        socket.connect(new InetSocketAddress(host, port), TIMEOUT_MILLIS);
        return;
      } catch (IOException | IllegalArgumentException e) {
        LOG.debug("Trying the next server after {}", server, e);
      }
    }
    throw new InputException("Cannot connect to Kafka at " + address + "." + REMEDY);
  }

  /** Removes a private pipeline's topics, and any that a killed pass of its run left behind. */
  static void deleteTopics(Brokers brokers, Topics topics) {
    withAdmin(
        brokers,
        admin ->
            admin
                .listTopics()
                .names()
                .toCompletionStage()
                .thenCompose(
                    names ->
                        admin
                            .deleteTopics(names.stream().filter(topics::sharesRunWith).toList())
                            .all()
                            .toCompletionStage())
                .toCompletableFuture()
                .join());
  }

  static Admin admin(Brokers brokers) {
    return Admin.create(
        brokers.config(
            Map.of(
                "request.timeout.ms", TIMEOUT_MILLIS, "default.api.timeout.ms", TIMEOUT_MILLIS)));
  }

  private static void withAdmin(Brokers brokers, Consumer<Admin> work) {
    try (Admin admin = admin(brokers)) {
      work.accept(admin);
    } catch (KafkaException | CompletionException e) {
      throw new InputException(
          "Cannot use Kafka at " + brokers.address() + ": " + Causes.root(e) + REMEDY, e);
    }
  }
}
