package org.curbcut.cli.command;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;
import org.curbcut.core.cost.Price;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.criteria.Definitions;
import org.curbcut.core.run.Agent;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Limits;
import org.curbcut.core.run.Method;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.core.run.Variant;
import org.curbcut.dispatcher.sweep.Budgets;
import org.curbcut.dispatcher.sweep.Conditions;
import org.curbcut.dispatcher.sweep.ModelOffer;
import org.curbcut.dispatcher.sweep.Ranges;
import org.curbcut.dispatcher.sweep.VariantEntry;
import org.curbcut.judge.agent.AgentCommand;
import org.curbcut.judge.agent.Agents;
import org.curbcut.judge.method.Methods;
import org.curbcut.judge.prompt.Prompts;
import org.curbcut.probes.tool.BrowserInspector;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how rows are answered. They become the run's brief. */
final class ConditionOptions {

  @Option(
      names = "--method",
      paramLabel = "M",
      split = ",",
      description =
          "axe, probes, worker, tiered, vlm-batch, vlm-batch-cued, vlm-criterion or command;"
              + " repeatable. Default: tiered with a model, probes without.")
  private List<String> methods = new ArrayList<>();

  @Mixin private ModelOptions models;

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description = "Steps for each row (default: ${DEFAULT-VALUE}).")
  private int maxSteps = Limits.DEFAULT.maxSteps();

  @Option(
      names = "--no-grounding",
      description = "Accept a model's verdict without checking it against the evidence.")
  private boolean noGrounding;

  @Option(
      names = "--tools",
      paramLabel = "LIST",
      split = ",",
      description = "Offer a model only these tools, besides the probes.")
  private @Nullable List<String> onlyTools;

  @Option(
      names = "--without-tools",
      paramLabel = "LIST",
      split = ",",
      description =
          "Withhold these tools and probes. 'interactive' stands for all that act on the page.")
  private @Nullable List<String> withoutTools;

  @Option(
      names = "--criteria-dir",
      paramLabel = "DIR",
      description = "Your own criterion folders, used in place of the built-in ones.")
  private @Nullable Path criteriaDir;

  @Option(
      names = "--page-timeout",
      paramLabel = "SECONDS",
      description = "For a page to load or to respond (default: ${DEFAULT-VALUE}).")
  private int pageSeconds = Limits.DEFAULT.pageSeconds();

  @Option(
      names = "--command-request",
      paramLabel = "KIND",
      split = ",",
      description =
          "What an agent is asked: brief, or criteria to list them all (the default). Repeatable.")
  private List<Agent.Request> requests = new ArrayList<>();

  @Option(
      names = "--command-timeout",
      paramLabel = "SECONDS",
      description = "For an agent to audit one page (default: ${DEFAULT-VALUE}).")
  private int commandSeconds = 900;

  /**
   * The brief for these options, holding the definitions of the criteria that are asked.
   *
   * @param namesAgents whether {@code --command} was given
   * @param offer the models of the server that is to run it; null if it runs on our own keys
   */
  Brief brief(
      Set<String> asked,
      Settings settings,
      boolean namesAgents,
      @Nullable ModelOffer offer,
      Consumer<String> notices) {
    Limits limits =
        new Limits(
            Ranges.within("--max-steps", maxSteps, 2, Ranges.MAX_STEPS),
            Ranges.within("--page-timeout", pageSeconds, 1, Ranges.DAY_SECONDS),
            models.modelSeconds());
    Map<String, Definition> definitions = Definitions.load(criteriaDir);
    definitions.keySet().retainAll(asked);
    if (criteriaDir != null) {
      Methods.check(definitions, BrowserInspector.allTools());
    }
    List<ModelSpec> specs = offer == null ? models.models(settings) : models.models(offer::resolve);
    List<Method> chosen = methods(!specs.isEmpty(), namesAgents);
    List<Variant> variants = variants();
    List<Condition> conditions =
        Conditions.repeated(
            chosen.stream()
                .flatMap(method -> conditions(method, specs, variants, settings))
                .toList(),
            models.repeats());
    BigDecimal budget = models.budget();
    if (budget != null) {
      Budgets.check(budget, conditions);
    }
    Brief brief = new Brief(conditions, limits, Prompts.instructions(), definitions, budget);
    if (brief.models().isEmpty()) {
      specs.forEach(
          spec ->
              notices.accept(spec.id() + " will not be called: no chosen method uses a model."));
    }
    if (models.repeats() > 1 && !chosen.stream().allMatch(Method::spends)) {
      notices.accept("axe and probes run once, since their repeats would share one measurement.");
    }
    models.explainPrices(
        brief.models().stream()
            .filter(model -> offer == null || offer.named(model.id()).price() == null)
            .toList(),
        notices);
    return brief;
  }

  private List<Method> methods(boolean hasModels, boolean namesAgents) {
    List<String> named = methods.isEmpty() ? models.sweep().methods() : methods;
    List<Method> chosen = named.stream().map(Method::named).distinct().toList();
    if (chosen.isEmpty()) {
      Method usual = Conditions.usualMethod(hasModels);
      return !namesAgents
          ? List.of(usual)
          : hasModels ? List.of(usual, Method.COMMAND) : List.of(Method.COMMAND);
    }
    return chosen;
  }

  private List<Variant> variants() {
    VariantEntry common = new VariantEntry(null, null, !noGrounding, onlyTools, withoutTools, null);
    List<VariantEntry> entries = models.sweep().variants();
    if (entries.stream().map(VariantEntry::name).distinct().count() < entries.size()) {
      throw new InputException("Each of the sweep's variants needs a name of its own.");
    }
    List<Variant> variants =
        (entries.isEmpty() ? List.of(common) : entries)
            .stream()
                .map(
                    entry ->
                        entry.variant(common, models.sweepFolder(), ConditionOptions::knownTools))
                .toList();
    variants.stream()
        .map(Variant::definitions)
        .filter(own -> !own.isEmpty())
        .forEach(own -> Methods.check(own, BrowserInspector.allTools()));
    return variants;
  }

  private static List<VariantEntry.KnownTool> knownTools() {
    return BrowserInspector.allTools().stream()
        .map(tool -> new VariantEntry.KnownTool(tool.name(), tool.probe(), tool.interactive()))
        .toList();
  }

  private Stream<Condition> conditions(
      Method method, List<ModelSpec> specs, List<Variant> variants, Settings settings) {
    return method == Method.COMMAND
        ? agents(settings).map(Condition::of)
        : Conditions.of(method, specs, variants);
  }

  private Stream<Agent> agents(Settings settings) {
    List<AgentCommand> commands = new Agents(settings).commands();
    if (commands.isEmpty()) {
      throw new InputException(
          "--method command needs an agent. Add --command claude-code, codex, or a command line.");
    }
    int seconds = Ranges.within("--command-timeout", commandSeconds, 1, Ranges.DAY_SECONDS);
    List<Agent.Request> asked =
        requests.isEmpty()
            ? List.of(Agent.Request.CRITERIA)
            : requests.stream().distinct().toList();
    return commands.stream()
        .flatMap(
            command ->
                asked.stream()
                    .map(request -> new Agent(command.name(), request, seconds, price(command))));
  }

  private @Nullable Price price(AgentCommand command) {
    AgentCommand.Preset preset = command.preset();
    String model = command.model();
    return preset == null || model == null
        ? null
        : models.tables().stream()
            .flatMap(table -> table.find(preset.provider(), model).stream())
            .findFirst()
            .orElse(null);
  }
}
