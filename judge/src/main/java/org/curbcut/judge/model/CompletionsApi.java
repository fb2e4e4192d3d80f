package org.curbcut.judge.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.run.Tuning;
import org.jspecify.annotations.Nullable;

/** Chat Completions, as open servers and gateways speak it. */
final class CompletionsApi implements ProviderApi {
  @Override
  public String keyVariable() {
    return "CURBCUT_API_KEY";
  }

  @Override
  public @Nullable String home() {
    return null;
  }

  @Override
  public Map<String, String> authorization(String key) {
    return Map.of("Authorization", "Bearer " + key);
  }

  @Override
  public ChatModel client(Call call) {
    Tuning tuning = call.model().tuning();
    return OpenAiChatModel.builder()
        .httpClientBuilder(call.http())
        .baseUrl(call.url())
        .apiKey(call.key())
        .modelName(call.model().name())
        .maxTokens(call.maxOutput())
        .temperature(tuning.temperature())
        .reasoningEffort(tuning.reasoningEffort())
        .maxRetries(0)
        .build();
  }

  @Override
  public Optional<Usage> usage(JsonNode reply) {
    JsonNode usage = reply.path("usage");
    if (!usage.path("prompt_tokens").isNumber() || !usage.path("completion_tokens").isNumber()) {
      return Optional.empty();
    }
    long input = usage.path("prompt_tokens").asLong();
    // Some servers leave reasoning out of the output count, and show it only in the total.
    long output =
        Math.max(
            usage.path("completion_tokens").asLong(), usage.path("total_tokens").asLong() - input);
    return Optional.of(
        Usage.ofTotals(
            input,
            usage.at("/prompt_tokens_details/cached_tokens").asLong(),
            usage.at("/prompt_tokens_details/cache_write_tokens").asLong(),
            output,
            usage.at("/completion_tokens_details/reasoning_tokens").asLong()));
  }

  @Override
  public Ending ending(JsonNode reply) {
    String reason = reply.at("/choices/0/finish_reason").asText();
    if (reason.equals("content_filter")
        || !reply.at("/choices/0/message/refusal").asText("").isBlank()) {
      return Ending.DECLINED;
    }
    return reason.equals("length") ? Ending.CUT_OFF : Ending.COMPLETE;
  }

  @Override
  public int smallImageTokens() {
    return 1600;
  }

  @Override
  public boolean takesImagesFromTools() {
    return false;
  }

  /** A call's arguments should be a string that holds JSON. Some servers send the object itself. */
  @Override
  public void mendReply(JsonNode reply) {
    for (JsonNode call : reply.at("/choices/0/message/tool_calls")) {
      if (call.path("function") instanceof ObjectNode function
          && function.path("arguments").isContainerNode()) {
        function.put("arguments", function.path("arguments").toString());
      }
    }
  }

  /**
   * The API has no field for reasoning, so servers have made up their own. Each gets its own back.
   */
  @Override
  public void mendRequest(ObjectNode request, List<JsonNode> replies) {
    Iterator<JsonNode> earlier = replies.iterator();
    for (JsonNode message : request.path("messages")) {
      if (message.path("role").asText().equals("assistant") && earlier.hasNext()) {
        JsonNode sent = earlier.next().at("/choices/0/message");
        Stream.of("reasoning_content", "reasoning", "reasoning_details")
            .filter(sent::hasNonNull)
            .forEach(field -> ((ObjectNode) message).set(field, sent.get(field)));
      }
    }
  }
}
