package org.curbcut.probes.explore.state;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.curbcut.core.Hashes;
import org.curbcut.probes.record.Content;

/**
 * What is new or different in a state.
 *
 * @param roots the names of its outermost elements
 * @param added the outermost of those that a script has made
 * @param scripted whether a script has written it, as opposed to showing what was hidden
 * @param template equal for parts that are built from the same kinds of element
 * @param words equal for parts that say the same
 */
public record StatePart(
    List<String> roots,
    List<String> added,
    boolean scripted,
    Set<Content> content,
    String template,
    String words) {

  /** Joins the shares of several frames. */
  static StatePart of(List<StatePart> frames) {
    return new StatePart(
        frames.stream().flatMap(frame -> frame.roots.stream()).toList(),
        frames.stream().flatMap(frame -> frame.added.stream()).toList(),
        frames.stream().anyMatch(StatePart::scripted),
        frames.stream().flatMap(frame -> frame.content.stream()).collect(Collectors.toSet()),
        hash(frames, StatePart::template),
        hash(frames, StatePart::words));
  }

  private static String hash(List<StatePart> frames, Function<StatePart, String> text) {
    return Hashes.of(frames.stream().map(text).collect(Collectors.joining()));
  }
}
