package org.curbcut.scorer.analysis;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to score, and how.
 *
 * @param predictions files, or the output folders of runs
 * @param conditions names in which {@code *} is any text; empty for all
 * @param details whether to keep summaries and traces for the {@linkplain
 *     Evaluation#disagreements() cases}
 */
public record ScoreRequest(
    Path labels,
    List<Path> predictions,
    List<String> conditions,
    List<String> where,
    List<Path> excludePages,
    List<String> groupBy,
    List<String> leaveOneOut,
    List<String> repeats,
    @Nullable Path rulings,
    int resamples,
    long seed,
    boolean details) {}
