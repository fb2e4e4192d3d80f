package org.curbcut.cli.command;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.curbcut.cli.sweep.Ranges;
import org.curbcut.core.page.Step;
import org.curbcut.crawl.CrawlPlan;
import picocli.CommandLine.Option;

/** Which live pages are audited besides those that are named. */
final class CrawlOptions {
  private static final int MAX_PAGES = 10_000;

  @Option(names = "--crawl", description = "Follow links within the named origins.")
  private boolean crawl;

  @Option(
      names = "--sitemap",
      paramLabel = "URL",
      description = "Take the pages of a sitemap. An address that ends in .xml is one too.")
  private List<String> sitemaps = new ArrayList<>();

  @Option(
      names = "--max-pages",
      paramLabel = "N",
      description = "The most pages to visit (default: ${DEFAULT-VALUE}).")
  private int maxPages = 250;

  @Option(
      names = "--max-depth",
      paramLabel = "N",
      description = "The most links to follow in a row (default: ${DEFAULT-VALUE}).")
  private int maxDepth = 10;

  @Option(
      names = "--exclude",
      paramLabel = "PATH",
      description = "Paths not to follow, such as '/admin/*'.")
  private List<String> exclude = new ArrayList<>();

  @Option(
      names = "--ignore-robots",
      description = "Follow links that robots.txt forbids, on a site of your own.")
  private boolean ignoreRobots;

  @Option(names = "--sample", description = "Audit some pages of each template, and others by lot.")
  private boolean sample;

  @Option(
      names = "--per-template",
      paramLabel = "N",
      description = "With --sample: pages of each template (default: ${DEFAULT-VALUE}).")
  private int perTemplate = 2;

  @Option(
      names = "--random-share",
      paramLabel = "PERCENT",
      description = "With --sample: pages by lot, as a share of those (default: ${DEFAULT-VALUE}).")
  private int randomShare = 10;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "With --sample: the seed of the lot (default: ${DEFAULT-VALUE}).")
  private long seed = 1;

  List<String> sitemaps() {
    return sitemaps;
  }

  boolean given() {
    return crawl || sample;
  }

  /** {@code kept} holds the pages that a sample must have. */
  CrawlPlan plan(List<String> urls, Map<String, List<Step>> states, Set<String> kept) {
    Map<Boolean, List<String>> byKind =
        urls.stream()
            .collect(
                Collectors.partitioningBy(
                    url ->
                        sitemaps.contains(url)
                            || url.matches("(?i)[^?#]*\\.xml(\\.gz)?([?#].*)?")));
    return new CrawlPlan(
        requireNonNull(byKind.get(false)),
        requireNonNull(byKind.get(true)),
        crawl,
        Ranges.within("--max-pages", maxPages, 1, MAX_PAGES),
        Ranges.within("--max-depth", maxDepth, 0, MAX_PAGES),
        !ignoreRobots,
        exclude,
        states,
        sample
            ? new CrawlPlan.Sampling(
                Ranges.within("--per-template", perTemplate, 1, MAX_PAGES),
                Ranges.within("--random-share", randomShare, 0, 1000),
                seed)
            : null,
        kept);
  }
}
