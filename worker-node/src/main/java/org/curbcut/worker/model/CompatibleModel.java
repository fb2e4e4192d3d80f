package org.curbcut.worker.model;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.model.output.FinishReason;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import org.curbcut.core.Causes;
import org.curbcut.core.Json;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.worker.inspect.ToolSpec;
import org.jspecify.annotations.Nullable;

/** A model behind the Chat Completions API. Safe for use by many threads. */
final class CompatibleModel {
  private static final int MAX_ERROR_LENGTH = 400;

  private final ModelSpec spec;
  private final Endpoint endpoint;
  private final Duration timeout;
  private final ChatModel client;

  CompatibleModel(ModelSpec spec, Endpoint endpoint, Duration timeout) {
    this.spec = spec;
    this.endpoint = endpoint;
    this.timeout = timeout;
    this.client =
        OpenAiChatModel.builder()
            .httpClientBuilder(new ForgivingHttp().httpClientBuilder(Endpoint.http()))
            .baseUrl(endpoint.url())
            .apiKey(endpoint.key())
            .modelName(spec.name())
            .maxTokens(spec.maxOutputTokens())
            .timeout(timeout)
            .maxRetries(0)
            .build();
  }

  Conversation open(String system, List<ToolSpec> tools) {
    return new ChatHistory(
        this, system, tools.stream().map(CompatibleModel::specification).toList());
  }

  private static ToolSpecification specification(ToolSpec tool) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("name", tool.name())
            .put("description", tool.description());
    return ToolSpecification.fromJson(json.set("parameters", tool.parameters()).toString());
  }

  Reply send(List<ChatMessage> messages, List<ToolSpecification> tools) {
    ChatResponse response;
    try {
      response =
          client.chat(ChatRequest.builder().messages(messages).toolSpecifications(tools).build());
    } catch (RuntimeException e) {
      throw failure(e);
    }
    AiMessage message = response.aiMessage();
    List<Reply.Call> calls = new ArrayList<>();
    for (ToolExecutionRequest request : message.toolExecutionRequests()) {
      String id = clean(request.id());
      calls.add(
          new Reply.Call(
              id.isEmpty() ? "call_" + messages.size() + "_" + calls.size() : id,
              clean(request.name()),
              clean(request.arguments())));
    }
    FinishReason finish = response.finishReason();
    String text = clean(message.text());
    return new Reply(
        text.isBlank() ? null : text,
        calls,
        finish == null ? null : finish.name().toLowerCase(Locale.ROOT),
        finish == FinishReason.LENGTH,
        spend(response));
  }

  private String clean(@Nullable String fromServer) {
    return fromServer == null ? "" : endpoint.withoutKey(fromServer);
  }

  /** This API's input count includes cached tokens, and its output count includes reasoning. */
  private Spend spend(ChatResponse response) {
    if (!(response.tokenUsage() instanceof OpenAiTokenUsage counts)
        || counts.inputTokenCount() == null
        || counts.outputTokenCount() == null) {
      return new Spend(1, Usage.NONE, null);
    }
    int input = Math.max(0, counts.inputTokenCount());
    // Some servers leave reasoning out of the output count, and show it only in the total.
    int total = requireNonNullElse(counts.totalTokenCount(), 0);
    int output = Math.max(0, Math.max(counts.outputTokenCount(), total - input));
    int cached =
        share(
            counts.inputTokensDetails() == null ? null : counts.inputTokensDetails().cachedTokens(),
            input);
    int reasoning =
        share(
            counts.outputTokensDetails() == null
                ? null
                : counts.outputTokensDetails().reasoningTokens(),
            output);
    Usage usage = new Usage(input - cached, cached, 0, output - reasoning, reasoning);
    return new Spend(1, usage, spec.price() == null ? null : spec.price().of(usage));
  }

  private static int share(@Nullable Integer part, int whole) {
    return part == null ? 0 : Math.max(0, Math.min(part, whole));
  }

  private RuntimeException failure(RuntimeException thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof InterruptedException) {
        return new CancellationException("The model call was interrupted");
      }
      if (cause instanceof HttpException http) {
        int status = http.statusCode();
        boolean busy = status == 408 || status == 429 || status >= 500;
        ModelException.Kind kind = busy ? ModelException.Kind.BUSY : ModelException.Kind.REFUSED;
        return failure(
            status == 504 ? ModelException.Kind.LOST : kind,
            "answered "
                + status
                + (status == 401 ? " (check CURBCUT_API_KEY): " : ": ")
                + http.getMessage());
      }
      if (cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException) {
        return failure(ModelException.Kind.BUSY, "could not be reached at " + endpoint.url() + ".");
      }
      if (cause instanceof HttpTimeoutException) {
        return failure(
            ModelException.Kind.TIMEOUT, "did not answer in " + timeout.toSeconds() + " s.");
      }
      if (cause instanceof IOException && !(cause instanceof JsonProcessingException)) {
        return failure(ModelException.Kind.LOST, "dropped the connection: " + Causes.root(cause));
      }
    }
    return failure(
        ModelException.Kind.UNREADABLE, "sent no usable chat completion: " + Causes.root(thrown));
  }

  private ModelException failure(ModelException.Kind kind, String what) {
    String words = clean(what).replaceAll("\\s+", " ");
    return new ModelException(
        kind, "The model server " + words.substring(0, Math.min(words.length(), MAX_ERROR_LENGTH)));
  }
}
