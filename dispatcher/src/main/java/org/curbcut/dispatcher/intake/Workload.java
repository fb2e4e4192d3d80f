package org.curbcut.dispatcher.intake;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.curbcut.core.label.Label;
import org.jspecify.annotations.Nullable;

/**
 * The pages that a user asked about, checked but not yet stored.
 *
 * @param command {@code audit} or {@code bench}
 * @param source what the user named
 * @param labelFile the real path of the label file, which no page may load
 */
public record Workload(String command, String source, List<Page> pages, @Nullable Path labelFile) {
  /**
   * One page and what is asked of it.
   *
   * @param name as the user wrote it
   * @param file its real path
   * @param root the real path of the folder that its assets may come from
   * @param criteria empty for a page that is there only for the others of its site to be compared
   *     with
   * @param labels by criterion; empty in an audit
   */
  public record Page(
      String name,
      Path file,
      Path root,
      @Nullable String site,
      List<String> criteria,
      Map<String, Label> labels) {}
}
