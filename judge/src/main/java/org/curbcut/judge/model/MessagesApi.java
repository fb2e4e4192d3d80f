package org.curbcut.judge.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.chat.ChatModel;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.run.Tuning;

/** Anthropic's Messages API. */
final class MessagesApi implements ProviderApi {
  @Override
  public String keyVariable() {
    return "ANTHROPIC_API_KEY";
  }

  @Override
  public String home() {
    return "https://api.anthropic.com/v1";
  }

  @Override
  public Map<String, String> authorization(String key) {
    return Map.of("x-api-key", key, "anthropic-version", "2023-06-01");
  }

  @Override
  public ChatModel client(Call call) {
    Tuning tuning = call.model().tuning();
    AnthropicChatModel.AnthropicChatModelBuilder builder =
        AnthropicChatModel.builder()
            .httpClientBuilder(call.http())
            .baseUrl(call.url())
            .apiKey(call.key())
            .modelName(call.model().name())
            .maxTokens(requireNonNullElse(call.maxOutput(), TokenBounds.output(call.model())))
            .temperature(tuning.temperature())
            .cacheSystemMessages(true)
            .cacheAutomatically(call.goesOn())
            .maxRetries(0);
    if (tuning.thinkingTokens() != null) {
      builder.thinkingType("enabled").thinkingBudgetTokens(tuning.thinkingTokens());
    }
    if (tuning.reasoningEffort() != null) {
      builder.customParameters(Map.of("output_config", Map.of("effort", tuning.reasoningEffort())));
      builder.thinkingType(tuning.thinkingTokens() == null ? "adaptive" : "enabled");
    }
    return builder.build();
  }

  /** The input count leaves out what was read from the cache or written to it. */
  @Override
  public Optional<Usage> usage(JsonNode reply) {
    JsonNode usage = reply.path("usage");
    if (!usage.path("input_tokens").isNumber() || !usage.path("output_tokens").isNumber()) {
      return Optional.empty();
    }
    long read = usage.path("cache_read_input_tokens").asLong();
    long written = usage.path("cache_creation_input_tokens").asLong();
    return Optional.of(
        Usage.ofTotals(
            usage.path("input_tokens").asLong() + read + written,
            read,
            written,
            usage.path("output_tokens").asLong(),
            usage.at("/output_tokens_details/thinking_tokens").asLong()));
  }

  @Override
  public Ending ending(JsonNode reply) {
    return switch (reply.path("stop_reason").asText()) {
      case "max_tokens" -> Ending.CUT_OFF;
      case "refusal" -> Ending.DECLINED;
      case "model_context_window_exceeded" -> Ending.OVERFLOW;
      default -> Ending.COMPLETE;
    };
  }

  @Override
  public int smallImageTokens() {
    return 100;
  }

  /** LangChain4j joins thinking blocks into one, which voids their signatures. */
  @Override
  public void mendRequest(ObjectNode request, List<JsonNode> replies) {
    Iterator<JsonNode> earlier = replies.iterator();
    for (JsonNode message : request.path("messages")) {
      if (message.path("role").asText().equals("assistant") && earlier.hasNext()) {
        JsonNode blocks = earlier.next().path("content");
        // A turn cannot end in thinking, as one that was cut off does.
        if (blocks.path(blocks.size() - 1).path("type").asText().matches("text|tool_use")) {
          ((ObjectNode) message).set("content", blocks);
        }
      }
    }
  }
}
