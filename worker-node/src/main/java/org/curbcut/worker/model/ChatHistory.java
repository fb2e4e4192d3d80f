package org.curbcut.worker.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A conversation in the form that Chat Completions servers accept. */
final class ChatHistory implements Conversation {
  private final CompatibleModel model;
  private final List<ToolSpecification> tools;
  private final List<ChatMessage> messages = new ArrayList<>();

  /** A tool result cannot hold an image, so images follow the results in a user message. */
  private final List<Content> toolImages = new ArrayList<>();

  private int images;

  ChatHistory(CompatibleModel model, String system, List<ToolSpecification> tools) {
    this.model = model;
    this.tools = tools;
    messages.add(SystemMessage.from(system));
  }

  @Override
  public void say(String text, List<byte[]> pngs) {
    messages.add(UserMessage.from(contents(text, pngs)));
  }

  @Override
  public void answer(Reply.Call call, String output, List<byte[]> pngs) {
    messages.add(ToolExecutionResultMessage.from(call.id(), name(call), output));
    if (!pngs.isEmpty()) {
      toolImages.addAll(contents("The images from " + name(call) + ":", pngs));
    }
  }

  @Override
  public Reply ask() {
    if (!toolImages.isEmpty()) {
      messages.add(UserMessage.from(List.copyOf(toolImages)));
      toolImages.clear();
    }
    Reply reply = model.send(List.copyOf(messages), tools);
    messages.add(
        AiMessage.builder()
            .text(reply.text() == null && reply.calls().isEmpty() ? "(no reply)" : reply.text())
            .toolExecutionRequests(reply.calls().stream().map(ChatHistory::request).toList())
            .build());
    return reply;
  }

  @Override
  public int images() {
    return images;
  }

  private List<Content> contents(String text, List<byte[]> pngs) {
    List<Content> contents = new ArrayList<>(List.of(TextContent.from(text)));
    for (byte[] png : pngs) {
      contents.add(
          ImageContent.from(
              Base64.getEncoder().encodeToString(png), "image/png", ImageContent.DetailLevel.AUTO));
    }
    images += pngs.size();
    return contents;
  }

  /** Servers parse the calls in a history, and refuse all of it if one is malformed. */
  private static ToolExecutionRequest request(Reply.Call call) {
    String arguments = call.json().map(JsonNode::toString).orElse("{}");
    return ToolExecutionRequest.builder()
        .id(call.id())
        .name(name(call))
        .arguments(arguments)
        .build();
  }

  private static String name(Reply.Call call) {
    return call.tool().matches("[\\w-]{1,64}") ? call.tool() : "invalid_name";
  }
}
