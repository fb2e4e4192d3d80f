package org.curbcut.cli.terminal;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.curbcut.core.Texts;
import org.curbcut.dispatcher.sweep.Forecast;
import org.jspecify.annotations.Nullable;

/** The forecast of a dry run, for a person. */
public final class ForecastText {
  private ForecastText() {}

  public static String of(Forecast forecast) {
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
    for (Forecast.Line line : forecast.conditions()) {
      table.row(
          line.name(),
          line.rows(),
          range(line, Forecast.Estimate::calls),
          range(line, Forecast.Estimate::inputTokens),
          range(line, Forecast.Estimate::outputTokens),
          dollars(line.low().usd(), line.high().usd()),
          Texts.dollars(line.likely().usd()));
    }
    String cap =
        forecast.budgetUsd() == null
            ? "This is no cap: --budget sets one."
            : "The budget is " + Texts.dollars(forecast.budgetUsd()) + ".";
    return "%s\n\n%s, forecast cost %s, likely %s. %s Nothing was run."
        .formatted(
            table,
            Texts.count(forecast.rows(), "row"),
            dollars(forecast.lowUsd(), forecast.highUsd()),
            Texts.dollars(forecast.likelyUsd()),
            cap);
  }

  private static String range(Forecast.Line line, ToLongFunction<Forecast.Estimate> figure) {
    long low = figure.applyAsLong(line.low());
    long high = figure.applyAsLong(line.high());
    return LongStream.of(low, high)
        .distinct()
        .mapToObj(n -> String.format(Locale.ROOT, "%,d", n))
        .collect(Collectors.joining(" to "));
  }

  private static String dollars(@Nullable BigDecimal low, @Nullable BigDecimal high) {
    return Stream.of(low, high).map(Texts::dollars).distinct().collect(Collectors.joining(" to "));
  }
}
