package org.curbcut.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.curbcut.core.Hashes;
import org.curbcut.core.Json;
import org.curbcut.core.Waits;
import org.curbcut.core.cost.PriceTable;
import org.curbcut.report.AtomicFiles;
import org.curbcut.testing.ScriptedModel;

/**
 * A Chat Completions server that hands each request to a judge as a file, and sends back the calls
 * that the judge writes. Tokens are counted by {@link Tokens}, with no cache and no reasoning.
 */
public final class Relay {
  private static final String GUIDE =
      """
      Each file named *.md is one request of a tool-using conversation. A first turn has the tools,
      the system prompt and the first message, and a later one has only what is new. The tools are in
      the file that a first turn names. Answer NAME.md by writing NAME.json, a JSON array of calls:
      [{"name": "TOOL", "arguments": {}}]. A file named text-*.md has no tools: answer it with the
      JSON object that it asks for. A file named DONE appears when the run has ended.
      """;

  private final Path folder;
  private final AtomicInteger rows = new AtomicInteger();
  private final Map<String, Integer> rowByCall = new ConcurrentHashMap<>();

  private Relay(Path folder) {
    this.folder = folder;
  }

  /**
   * The arguments are the folder for the judge, and then those of {@code curbcut bench}, or {@code
   * fix} and those of {@link Fixes}.
   */
  public static void main(String[] args) throws Exception {
    Relay relay = new Relay(Files.createDirectories(Path.of(args[0])));
    Files.writeString(relay.folder.resolve("README.txt"), GUIDE);
    ObjectNode prices = Json.MAPPER.createObjectNode();
    prices.set("relay", Json.resource(PriceTable.class, "prices.json").required("openai:gpt-5.5"));
    Path file = Files.writeString(Files.createTempFile("prices", ".json"), prices.toString());
    try (ScriptedModel server = new ScriptedModel(relay::answer)) {
      boolean fixes = args[1].equals("fix");
      List<String> command = new ArrayList<>(fixes ? List.of() : List.of("./curbcut", "bench"));
      command.addAll(List.of(args).subList(fixes ? 2 : 1, args.length));
      command.addAll(
          List.of(
              "--model=compatible:relay",
              "--model-timeout=7200",
              "--prices=" + file,
              "--base-url=" + server.baseUrl()));
      if (fixes) {
        Fixes.main(command.toArray(String[]::new));
      } else {
        new ProcessBuilder(command).inheritIO().start().waitFor();
      }
    } finally {
      Files.delete(file);
      Files.writeString(relay.folder.resolve("DONE"), "");
    }
  }

  private ScriptedModel.Answer answer(ScriptedModel.Request request) {
    try {
      List<JsonNode> messages = request.body().path("messages").valueStream().toList();
      if (request.body().path("tools").isEmpty()) {
        return prose(request, messages);
      }
      int news = messages.size();
      while (news > 0 && !messages.get(news - 1).path("role").asText().equals("assistant")) {
        news--;
      }
      int row =
          news == 0
              ? rows.incrementAndGet()
              : rowByCall.get(messages.get(news - 1).at("/tool_calls/0/id").asText());
      String name = "row-%03d-turn-%d".formatted(row, request.turn());
      StringBuilder text = new StringBuilder(news == 0 ? tools(request.body().path("tools")) : "");
      for (JsonNode message : messages.subList(news, messages.size())) {
        text.append(render(message));
      }
      AtomicFiles.replace(folder.resolve(name + ".md"), text.toString());
      List<String> calls = new ArrayList<>();
      for (JsonNode call : awaitReply(folder.resolve(name + ".json"))) {
        calls.add(call.path("name").asText());
        calls.add(call.path("arguments").toString());
      }
      ScriptedModel.Answer answer = ScriptedModel.call(calls.toArray(String[]::new));
      JsonNode made = Json.MAPPER.readTree(answer.body()).at("/choices/0/message/tool_calls");
      rowByCall.put(made.at("/0/id").asText(), row);
      return answer.counting(Tokens.of(request.body()).total(), Tokens.count(made.toString()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file is named by its content, so a question that pages share is put once. */
  private ScriptedModel.Answer prose(ScriptedModel.Request request, List<JsonNode> messages)
      throws IOException {
    StringBuilder text = new StringBuilder();
    for (JsonNode message : messages) {
      text.append(render(message));
    }
    String name = save("text-", text.toString().getBytes(UTF_8), ".md");
    String reply = awaitReply(folder.resolve(name.replace(".md", ".json"))).toString();
    return ScriptedModel.text(reply, "stop")
        .counting(Tokens.of(request.body()).total(), Tokens.count(reply));
  }

  private String tools(JsonNode tools) throws IOException {
    String lines =
        tools.valueStream().map(tool -> tool.path("function") + "\n").collect(Collectors.joining());
    return "Tools: " + save("tools-", lines.getBytes(UTF_8), ".jsonl") + "\n\n";
  }

  private String render(JsonNode message) throws IOException {
    StringBuilder text = new StringBuilder("# " + message.path("role").asText() + "\n\n");
    JsonNode content = message.path("content");
    text.append(
        content.isArray() ? String.join("\n", content.findValuesAsText("text")) : content.asText());
    int number = 0;
    for (String url : content.findValuesAsText("url")) {
      byte[] png = Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1));
      text.append("\nImage ").append(++number).append(": ").append(save("image-", png, ".png"));
    }
    return text + "\n\n";
  }

  private synchronized String save(String prefix, byte[] content, String suffix)
      throws IOException {
    Path file = folder.resolve(prefix + Hashes.of(content).substring(0, 10) + suffix);
    if (!Files.exists(file)) {
      Files.write(file, content);
    }
    return file.getFileName().toString();
  }

  /** A file that is not yet a whole reply is still being written. */
  private static JsonNode awaitReply(Path file) {
    while (true) {
      try {
        JsonNode calls = Json.MAPPER.readTree(file.toFile());
        if (calls.path(0).has("name") || calls.has("text")) {
          return calls;
        }
      } catch (IOException unfinished) {
        // Looked at again below.
      }
      Waits.sleep(Duration.ofMillis(500));
    }
  }
}
