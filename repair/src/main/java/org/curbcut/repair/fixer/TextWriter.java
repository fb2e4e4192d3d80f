package org.curbcut.repair.fixer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;
import org.curbcut.judge.method.ModelAsker;
import org.curbcut.judge.model.ModelException;
import org.curbcut.judge.model.Paused;
import org.curbcut.judge.model.Reply;
import org.curbcut.judge.verdict.ReplyText;
import org.jspecify.annotations.Nullable;

/** A model that writes text for fixers, if one was named. What it says is only ever plain text. */
public final class TextWriter {
  static final int MAX_QUESTIONS = 200;

  private final @Nullable ModelAsker asker;
  private final boolean enhances;
  private final Map<List<Object>, Optional<JsonNode>> answers = new HashMap<>();
  private final Set<String> failures = new LinkedHashSet<>();

  /**
   * {@code asker} is null offline, and {@code enhances} says that rewrites are worth paying for.
   */
  public TextWriter(@Nullable ModelAsker asker, boolean enhances) {
    this.asker = asker;
    this.enhances = enhances;
  }

  boolean isPresent() {
    return asker != null;
  }

  boolean enhances() {
    return enhances;
  }

  public List<String> failures() {
    return List.copyOf(failures);
  }

  /**
   * The model's answer, which has a {@code text}; empty if there is none. No question is paid for
   * twice.
   *
   * @param task names the file of instructions
   */
  Optional<JsonNode> ask(String task, Map<String, String> facts, List<String> pictures) {
    return asker == null
        ? Optional.empty()
        : answers.computeIfAbsent(
            List.of(task, facts, pictures), unused -> put(task, facts, pictures));
  }

  private Optional<JsonNode> put(String task, Map<String, String> facts, List<String> pictures) {
    String problem;
    try {
      if (answers.size() < MAX_QUESTIONS) {
        Reply reply =
            requireNonNull(asker)
                .ask(
                    Resources.text(TextWriter.class, task + ".md").strip(),
                    Json.compact(new TreeMap<>(facts)),
                    pictures);
        Optional<JsonNode> answer =
            ReplyText.object(requireNonNullElse(reply.text(), ""), "text")
                .filter(object -> object.path("text").isTextual());
        if (answer.isPresent()) {
          return answer;
        }
        problem = "A reply was not the JSON that was asked for.";
      } else {
        problem = "A page gets " + MAX_QUESTIONS + " calls at most.";
      }
    } catch (ModelException | Paused e) {
      problem = String.valueOf(e.getMessage());
    }
    failures.add("The model wrote no " + task + ", so the offline rules were used. " + problem);
    return Optional.empty();
  }

  /** An answer's text on one line, with no control character. */
  static String text(JsonNode answer) {
    return answer
        .path("text")
        .asText()
        .replaceAll("[\\s\\p{Cc}\\p{Cs}\\u202a-\\u202e]+", " ")
        .strip();
  }

  /** The model's own word, which is never taken for certainty. With none, its text is a guess. */
  static double confidence(JsonNode answer) {
    return Math.max(0, Math.min(0.9, answer.path("confidence").asDouble(Proposal.GUESS)));
  }
}
