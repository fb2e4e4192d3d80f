package org.curbcut.judge.agent;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.InputException;
import org.jspecify.annotations.Nullable;

/**
 * A command that the operator allows a node to run. No shell reads it.
 *
 * @param name what a run calls it. For a command line it holds a hash, since the line may hold a
 *     secret
 * @param model the model named after a preset; null if there is none
 */
public record AgentCommand(
    String name, List<String> words, @Nullable Preset preset, @Nullable String model) {
  private static final Pattern PRESET =
      Pattern.compile("(claude-code|codex)(?::(\\w[\\w.:/@\\[\\]-]*))?");
  private static final Pattern SECRET =
      Pattern.compile("(?i)(?:key|token|secret|password)[= ](\\S{8,})");
  private static final Pattern PIECE =
      Pattern.compile("\\G(?:(\\s+)|'([^']*)'|\"([^\"]*)\"|([^\\s'\"]+))");

  /**
   * Agents that Curbcut knows, set to ignore their user's configuration and to use no network tool.
   */
  public enum Preset {
    CLAUDE_CODE(
        "anthropic",
        "ANTHROPIC_(API_KEY|AUTH_TOKEN)|CLAUDE_CODE_.*",
        "claude --print --output-format json --safe-mode --restricted --strict-mcp-config"
            + " --no-session-persistence --permission-mode dontAsk --tools Read,Grep,Glob"),
    CODEX(
        "openai",
        "OPENAI_API_KEY|CODEX_.*",
        "codex exec --json --ephemeral --ignore-user-config --ignore-rules --skip-git-repo-check"
            + " --sandbox read-only --config web_search=disabled --config project_doc_max_bytes=0");

    private final String provider;
    private final String keys;
    private final String line;

    Preset(String provider, String keys, String line) {
      this.keys = keys;
      this.provider = provider;
      this.line = line;
    }

    public String provider() {
      return provider;
    }

    /** Whether the agent may need this variable to reach its own model. */
    boolean reads(String variable) {
      return variable.matches(keys);
    }
  }

  /**
   * Reads a preset, as {@code codex} or {@code codex:MODEL}, or a command line with quotes. A word
   * that names a file here is made absolute, since the agent runs elsewhere.
   *
   * @throws InputException if it is empty, or a quote is not closed
   */
  public static AgentCommand parse(String written) {
    String line = written.strip();
    Matcher known = PRESET.matcher(line);
    if (known.matches()) {
      Preset preset = known.group(1).equals("codex") ? Preset.CODEX : Preset.CLAUDE_CODE;
      String model = known.group(2);
      return new AgentCommand(
          line, split(preset.line + (model == null ? "" : " --model " + model)), preset, model);
    }
    List<String> words = split(line);
    if (words.get(0).matches("\\w+=.*")) {
      throw new InputException(
          "--command starts with a variable, but no shell reads it. Export the variable instead.");
    }
    String program = new File(words.get(0)).getName().replaceAll("[^\\w.-]", "_");
    return new AgentCommand(
        program + "-" + Hashes.of(line).substring(0, 6),
        words.stream()
            .map(word -> new File(word).isFile() ? new File(word).getAbsolutePath() : word)
            .toList(),
        null,
        null);
  }

  /**
   * Its words with the program's full path; empty if that is no executable, and on no folder of
   * {@code path}.
   */
  Optional<List<String>> resolve(String path) {
    String program = words.get(0);
    Stream<File> places =
        program.contains(File.separator)
            ? Stream.of(new File(program))
            : Stream.of(path.split(File.pathSeparator)).map(folder -> new File(folder, program));
    return places
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst()
        .map(
            file ->
                Stream.concat(Stream.of(file.getAbsolutePath()), words.stream().skip(1)).toList());
  }

  /** The values of its options that are named like a key. */
  List<String> secrets() {
    return SECRET.matcher(String.join(" ", words)).results().map(found -> found.group(1)).toList();
  }

  private static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    int end = 0;
    for (MatchResult piece : PIECE.matcher(line).results().toList()) {
      if (piece.group(1) != null) {
        words.add(word.toString());
        word.setLength(0);
      } else {
        word.append(
            Stream.of(piece.group(2), piece.group(3), piece.group(4))
                .filter(Objects::nonNull)
                .collect(Collectors.joining()));
      }
      end = piece.end();
    }
    if (line.isEmpty() || end < line.length() || line.lines().count() > 1) {
      throw new InputException(
          "--command must be claude-code, codex, or one command line whose quotes are closed.");
    }
    words.add(word.toString());
    return words;
  }
}
