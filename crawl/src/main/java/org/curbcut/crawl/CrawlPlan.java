package org.curbcut.crawl;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.curbcut.core.page.Step;
import org.jspecify.annotations.Nullable;

/**
 * Which pages of a live site are wanted.
 *
 * @param named those that are audited whatever happens
 * @param kept those that a sample must hold, by {@link Addresses#local}, if they are found
 * @param states by name, the steps that reach each
 * @param exclude patterns for paths, with {@link Wildcards}
 * @param include such patterns, for the links that a signed-in crawl follows besides the navigation
 * @param sample null to audit every page that is found
 */
public record CrawlPlan(
    List<String> named,
    List<String> sitemaps,
    boolean crawl,
    int maxPages,
    int maxDepth,
    boolean obeyRobots,
    List<String> exclude,
    Map<String, List<Step>> states,
    @Nullable Sampling sample,
    Set<String> kept,
    List<String> include) {

  /** So many pages of each template, and a share of that number again at random. */
  public record Sampling(int perTemplate, int randomPercent, long seed) {}

  /** Whether it may find pages that the user did not name. */
  boolean explores() {
    return crawl || !sitemaps.isEmpty();
  }
}
