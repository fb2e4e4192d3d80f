package org.curbcut.probes.explore.state;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.curbcut.core.Hashes;
import org.curbcut.probes.record.Content;

/**
 * What is new or different in a state.
 *
 * @param roots the names of its outermost elements
 * @param added the outermost of those that a script has made
 * @param scripted whether a script has written it, as opposed to showing what was hidden
 * @param builds the ways in which its elements are built and coloured
 * @param words equal for parts that say the same
 */
public record StatePart(
    List<String> roots,
    List<String> added,
    boolean scripted,
    Set<Content> content,
    List<String> builds,
    String words) {

  /** Joins the shares of several frames. */
  static StatePart of(List<StatePart> frames) {
    return new StatePart(
        frames.stream().flatMap(frame -> frame.roots.stream()).toList(),
        frames.stream().flatMap(frame -> frame.added.stream()).toList(),
        frames.stream().anyMatch(StatePart::scripted),
        frames.stream().flatMap(frame -> frame.content.stream()).collect(Collectors.toSet()),
        frames.stream().flatMap(frame -> frame.builds.stream()).toList(),
        Hashes.of(frames.stream().map(StatePart::words).collect(Collectors.joining())));
  }

  /** Equal for parts that are built from the same kinds of element. */
  public String template() {
    return Hashes.of(String.join("\n", builds));
  }
}
