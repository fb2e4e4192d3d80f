package org.curbcut.judge.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.model.chat.ChatModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.run.ModelSpec;
import org.jspecify.annotations.Nullable;

/** One provider's API: how to address it, and how to read what LangChain4j does not pass on. */
interface ProviderApi {
  /** Why a reply ended. */
  enum Ending {
    COMPLETE,
    CUT_OFF,
    DECLINED,
    OVERFLOW
  }

  /**
   * The settings of one call.
   *
   * @param maxOutput null to leave it to the server
   * @param cacheKey equal for calls that begin alike
   * @param goesOn whether further turns may follow, so that the messages are worth caching
   */
  record Call(
      ModelSpec model,
      String url,
      @Nullable String key,
      HttpClientBuilder http,
      @Nullable Integer maxOutput,
      String cacheKey,
      boolean goesOn) {}

  String keyVariable();

  /** Where the provider hosts it; null if the user must say. */
  @Nullable String home();

  Map<String, String> authorization(String key);

  ChatModel client(Call call);

  /** The tokens that a reply was billed for; empty if it does not say. */
  Optional<Usage> usage(JsonNode reply);

  Ending ending(JsonNode reply);

  /** The most tokens that an image can count as, however small it is. */
  int smallImageTokens();

  default boolean takesImagesFromTools() {
    return true;
  }

  /** Changes a reply where LangChain4j would fail on it or lose a part. */
  default void mendReply(JsonNode reply) {}

  /** Puts back into a request what LangChain4j left out of the model's earlier replies. */
  default void mendRequest(ObjectNode request, List<JsonNode> replies) {}
}
