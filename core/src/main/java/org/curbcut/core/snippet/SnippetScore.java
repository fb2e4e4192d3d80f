package org.curbcut.core.snippet;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One model's results. The shares are of all its trials, so an error never helps. One that is
 * undefined is null.
 *
 * @param falseAlarmRate of the answered trials on controls
 * @param stability of the cases that got two or more replies, the share whose answers were all the
 *     same
 */
public record SnippetScore(
    String name,
    int trials,
    int errors,
    double strict,
    double lenient,
    double formatCompliance,
    int falseAlarms,
    @Nullable Double falseAlarmRate,
    @Nullable Double stability,
    @Nullable BigDecimal costUsd,
    @Nullable Double medianSeconds) {}
