package org.curbcut.cli.command;

import java.util.ArrayList;
import java.util.List;
import org.curbcut.core.Settings;
import org.curbcut.judge.agent.AgentCommand;
import org.curbcut.judge.agent.Agents;
import picocli.CommandLine.Option;

/** The operator's choice of the outside agents that this process may run. */
final class AgentOptions {
  @Option(
      names = "--command",
      paramLabel = "AGENT",
      description =
          "An agent for --method command: claude-code[:MODEL], codex[:MODEL] or a command line."
              + " Repeatable. Default: $$CURBCUT_COMMAND.")
  private List<String> commands = new ArrayList<>();

  boolean given() {
    return !commands.isEmpty();
  }

  Settings applyTo(Settings settings) {
    commands.forEach(AgentCommand::parse);
    return given() ? settings.with(Agents.VARIABLE, String.join("\n", commands)) : settings;
  }
}
