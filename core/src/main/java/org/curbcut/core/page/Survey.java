package org.curbcut.core.page;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the audited pages of a live site were chosen.
 *
 * @param found the distinct pages that were visited
 * @param limit the limit that left pages unvisited; null if none did
 * @param seed of the sample; null if every page that was found is audited
 * @param random the pages that were added to the sample by lot
 */
public record Survey(
    int found,
    @Nullable String limit,
    @Nullable Long seed,
    List<Template> templates,
    List<String> random,
    List<Skipped> skipped) {

  /** Pages that are built alike. */
  public record Template(int pages, List<String> sampled) {}

  public record Skipped(String url, String reason) {}
}
