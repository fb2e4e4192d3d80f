package org.curbcut.judge.agent;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.curbcut.core.Settings;

/** What an outside agent, which pages can try to instruct, may know of our environment. */
final class AgentEnvironment {
  /** Names the variables that an agent gets although they would be withheld. */
  private static final String PASSED = "CURBCUT_COMMAND_ENV";

  private static final Pattern OURS = Pattern.compile("(CURBCUT|MINIO)_.*|(OLD)?PWD|_");

  /** Neither MAX_TOKENS nor Git's numbered settings are secrets. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)(?!GIT_CONFIG_).*(KEYS?|TOKEN|SECRETS?|PASS(WORD|WD|PHRASE)|CREDENTIALS?|COOKIES?)"
              + "(_.*|\\d*)|(.*_)?(PASS|PW|PWD)");

  private AgentEnvironment() {}

  /** Nothing that leads to the store or the labels, and no secret but a preset's own key. */
  static Map<String, String> of(AgentCommand command, Settings settings) {
    List<String> passed = List.of(settings.get(PASSED).orElse("").split("[,\\s]+", -1));
    AgentCommand.Preset preset = command.preset();
    Map<String, String> environment = new HashMap<>(settings.all());
    environment
        .keySet()
        .removeIf(
            name ->
                (OURS.matcher(name).matches() || SECRET.matcher(name).matches())
                    && !passed.contains(name)
                    && (preset == null || !preset.reads(name)));
    return environment;
  }
}
