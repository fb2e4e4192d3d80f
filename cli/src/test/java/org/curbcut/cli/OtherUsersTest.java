package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.RequestHeader;
import org.curbcut.cli.node.EmbeddedBroker;
import org.curbcut.cli.node.TopicAdmin;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Brokers;
import org.curbcut.core.message.Topics;
import org.curbcut.testing.Await;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.OtherUser;
import org.junit.jupiter.api.Test;

/** What the machine's other users get from the ports that Curbcut opens. */
class OtherUsersTest extends AsAUser {
  /** The broker's answer when another user asks for its topics. */
  private static String topicsSeenByAnotherUser(String address) throws IOException {
    MetadataRequest request = MetadataRequest.Builder.allTopics().build();
    ByteBuffer body =
        request.serializeWithHeader(
            new RequestHeader(request.apiKey(), request.version(), "other", 1));
    return OtherUser.send(
        Integer.parseInt(address.substring(address.indexOf(':') + 1)),
        ByteBuffer.allocate(4 + body.remaining()).putInt(body.remaining()).put(body).array());
  }

  @Test
  void aServerWithoutATokenAndItsBrokerServeOnlyTheirOwnUser() throws Exception {
    int port = Loopback.freePort();
    User.Running server = user.start("serve dispatcher --port " + port);
    Await.until("the server runs", () -> server.err().contains("through the API"));
    String kafka = server.err().replaceAll("(?s).*CURBCUT_KAFKA=(\\S+).*", "$1");
    user.write("page.html", "<!doctype html><title>Shop</title><p>Hours");
    String run =
        user.start("audit page.html --criteria 3.1.1 --detach --server http://127.0.0.1:" + port)
            .endsWith(0)
            .out()
            .strip();

    assertThat(Loopback.get(port, "/v1/runs").orElseThrow()).contains(run);
    Brokers brokers = Brokers.plain(kafka);
    Topics ofACommand = Topics.privateTo("a", 1);
    TopicAdmin.createTopics(kafka, ofACommand);
    try (Admin admin = Admin.create(brokers.config(Map.of()))) {
      assertThat(admin.listTopics().names().get()).contains(Topics.CLUSTER.tasks());
      admin.deleteTopics(ofACommand.all()).all().get();
      assertThatThrownBy(() -> admin.deleteTopics(List.of(Topics.CLUSTER.tasks())).all().get())
          .hasCauseInstanceOf(TopicAuthorizationException.class);
    }

    for (String request : List.of("GET /v1/runs", "GET /", "DELETE /v1/runs/" + run)) {
      assertThat(OtherUser.request(port, request))
          .startsWith("HTTP/1.1 403")
          .contains("CURBCUT_TOKEN");
    }
    assertThat(OtherUser.request(port, "GET /q/health/live")).startsWith("HTTP/1.1 200");
    assertThat(topicsSeenByAnotherUser(kafka)).contains("127.0.0.1").doesNotContain("curbcut.");
  }

  @Test
  void aCommandsOwnBrokerAnswersNobodyWithoutItsPassword() throws Exception {
    Settings settings = new Settings(user.environment);
    try (EmbeddedBroker broker = EmbeddedBroker.start(settings, false)) {
      TopicAdmin.createTopics(broker.brokers(), Topics.privateTo("a", 1), settings);

      assertThat(topicsSeenByAnotherUser(broker.brokers().address())).isEmpty();
    }
  }
}
