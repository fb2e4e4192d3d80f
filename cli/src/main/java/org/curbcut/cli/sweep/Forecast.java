package org.curbcut.cli.sweep;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.curbcut.cli.terminal.Table;
import org.curbcut.cli.terminal.Words;
import org.curbcut.core.Json;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.prompt.Prompts;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Method;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.dispatcher.intake.Workload;
import org.curbcut.judge.method.Methods;
import org.curbcut.probes.inspect.ToolSpec;
import org.jspecify.annotations.Nullable;

/**
 * What a run is likely to use, from its prompts and the sizes of its pages. It opens no page and
 * calls no model.
 */
public record Forecast(
    List<Line> conditions,
    long rows,
    @Nullable BigDecimal lowUsd,
    @Nullable BigDecimal likelyUsd,
    @Nullable BigDecimal highUsd,
    @Nullable BigDecimal budgetUsd) {
  /** One condition. A cost is null where there is no price. */
  public record Line(String name, long rows, Estimate low, Estimate likely, Estimate high) {}

  /** The figures under one set of assumptions. */
  public record Estimate(
      long calls, long inputTokens, long outputTokens, @Nullable BigDecimal usd) {}

  /**
   * One set of assumptions.
   *
   * @param reach the share of rows that the probes leave to a model
   * @param reachOfJudged the same, for criteria that mostly need judgement
   * @param evidence tokens of the first steps' output
   * @param view tokens of a page's screenshots, and of the least tree
   * @param bytesPerToken of a page's markup, for one token of its accessibility tree
   */
  private record Assumed(
      double reach,
      double reachOfJudged,
      int turns,
      int evidence,
      int output,
      int view,
      int bytesPerToken,
      boolean promptCached) {}

  private static final Assumed LOW = new Assumed(0.02, 0.2, 1, 400, 100, 1500, 40, true);
  private static final Assumed LIKELY = new Assumed(0.05, 0.55, 2, 2400, 400, 2500, 8, true);
  private static final Assumed HIGH = new Assumed(0.2, 1, 6, 6000, 1000, 10_000, 2, false);
  private static final Pattern MOSTLY_JUDGED =
      Pattern.compile("1\\.1\\.1|1\\.4\\.[35]|2\\.4\\.[456]|3\\.2\\.[346]|3\\.3\\.[123]");
  private static final int TOOL_OUTPUT = 1500;
  private static final int LARGEST_VIEW = 70_000;
  private static final int CHARACTERS_PER_TOKEN = 4;
  private static final int CALLS_A_PAGE = 3;

  public static Forecast of(Workload workload, Brief brief, List<ToolSpec> tools) {
    long rows = workload.pages().stream().mapToLong(page -> page.criteria().size()).sum();
    List<Line> lines =
        brief.conditions().stream()
            .map(
                c ->
                    new Line(
                        c.name(),
                        rows,
                        estimate(workload, brief, c, tools, LOW),
                        estimate(workload, brief, c, tools, LIKELY),
                        estimate(workload, brief, c, tools, HIGH)))
            .toList();
    return new Forecast(
        lines,
        rows * lines.size(),
        total(lines, Line::low),
        total(lines, Line::likely),
        total(lines, Line::high),
        brief.budgetUsd());
  }

  private static @Nullable BigDecimal total(List<Line> lines, Function<Line, Estimate> end) {
    return lines.stream()
        .map(line -> new Spend(0, Usage.NONE, end.apply(line).usd()))
        .reduce(Spend.NONE, Spend::plus)
        .usd();
  }

  private static Estimate estimate(
      Workload workload, Brief brief, Condition condition, List<ToolSpec> tools, Assumed assumed) {
    List<Workload.Page> pages =
        workload.pages().stream().filter(page -> !page.criteria().isEmpty()).toList();
    ModelSpec model = condition.model();
    if (model == null) {
      return condition.agent() == null
          ? new Estimate(0, 0, 0, BigDecimal.ZERO)
          : new Estimate(pages.size(), 0, 0, null);
    }
    int output =
        Math.min(assumed.output(), requireNonNullElse(model.maxOutputTokens(), Integer.MAX_VALUE));
    long calls = 0;
    Usage usage = Usage.NONE;
    if (condition.method().usesTools()) {
      int turns = Math.min(assumed.turns(), brief.maxSteps(condition) - 1);
      Map<String, Long> asked =
          pages.stream()
              .flatMap(page -> page.criteria().stream())
              .collect(Collectors.groupingBy(c -> c, Collectors.counting()));
      for (Map.Entry<String, Long> criterion : asked.entrySet()) {
        double reach =
            MOSTLY_JUDGED.matcher(criterion.getKey()).matches()
                ? assumed.reachOfJudged()
                : assumed.reach();
        double rows = criterion.getValue() * (condition.method() == Method.TIERED ? reach : 1);
        long prompt = prompt(brief, condition, criterion.getKey(), tools);
        for (int turn = 0; turn < turns; turn++) {
          // What an earlier turn sent is read from the cache.
          long sent = prompt + assumed.evidence() + (long) turn * (TOOL_OUTPUT + output);
          long cached =
              turn > 0 ? sent - TOOL_OUTPUT - output : assumed.promptCached() ? prompt : 0;
          usage =
              usage.plus(
                  new Usage(
                      0,
                      Math.round(rows * cached),
                      Math.round(rows * (sent - cached)),
                      Math.round(rows * output),
                      0));
        }
        calls += Math.round(rows * turns);
      }
    } else {
      for (Workload.Page page : pages) {
        long count = condition.method().answersPages() ? CALLS_A_PAGE : page.criteria().size();
        long view =
            Math.min(LARGEST_VIEW, assumed.view() + workload.size(page) / assumed.bytesPerToken());
        usage = usage.plus(new Usage(count * view, 0, 0, count * output, 0));
        calls += count;
      }
    }
    return new Estimate(
        calls,
        usage.allInput(),
        usage.allOutput(),
        model.price() == null ? null : model.price().flat(usage).stripTrailingZeros());
  }

  private static long prompt(
      Brief brief, Condition condition, String criterion, List<ToolSpec> tools) {
    Definition definition = requireNonNull(brief.definition(condition, criterion));
    String text =
        Prompts.system(brief.instructions(), Catalog.get(criterion), definition)
            + Json.compact(Methods.offered(tools, definition, condition.variant()));
    return text.length() / CHARACTERS_PER_TOKEN;
  }

  /** The forecast for a person. */
  public String text() {
    Table table =
        new Table()
            .row(
                "Condition",
                "Rows",
                "Model calls",
                "Input tokens",
                "Output tokens",
                "Cost",
                "Likely");
    for (Line line : conditions) {
      table.row(
          line.name(),
          line.rows(),
          range(line, Estimate::calls),
          range(line, Estimate::inputTokens),
          range(line, Estimate::outputTokens),
          dollars(line.low().usd(), line.high().usd()),
          Words.dollars(line.likely().usd()));
    }
    String cap =
        budgetUsd == null
            ? "This is no cap: --budget sets one."
            : "The budget is " + Words.dollars(budgetUsd) + ".";
    return "%s\n\n%s, forecast cost %s, likely %s. %s Nothing was run."
        .formatted(
            table,
            Words.count(rows, "row"),
            dollars(lowUsd, highUsd),
            Words.dollars(likelyUsd),
            cap);
  }

  private static String range(Line line, ToLongFunction<Estimate> figure) {
    long low = figure.applyAsLong(line.low());
    long high = figure.applyAsLong(line.high());
    return LongStream.of(low, high)
        .distinct()
        .mapToObj(n -> String.format(Locale.ROOT, "%,d", n))
        .collect(Collectors.joining(" to "));
  }

  private static String dollars(@Nullable BigDecimal low, @Nullable BigDecimal high) {
    return Stream.of(low, high).map(Words::dollars).distinct().collect(Collectors.joining(" to "));
  }
}
