package org.curbcut.probes.rule;

import java.util.Set;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.record.Content;

/**
 * Where a probe is run besides on the page as it loads. There its rules take their elements from
 * {@code curbcut.subjects}, and items about other elements are dropped.
 *
 * @param content it is run in a revealed state that holds any of this
 * @param readsWords whether it is run again where only the words differ from a state that it has
 *     seen. Other probes are run again only if they found a violation there
 * @param variants it is run on what differs in these
 * @param readsPlaces whether it is run on all of the narrow variant, where everything has moved
 */
public record Reach(
    Set<Content> content, boolean readsWords, Set<Variant> variants, boolean readsPlaces) {

  /** For a probe about the page as a whole. */
  public static final Reach RESTING = states();

  public static Reach states(Content... content) {
    return new Reach(Set.of(content), false, Set.of(), false);
  }

  public Reach readingWords() {
    return new Reach(content, true, variants, readsPlaces);
  }

  public Reach in(Variant... others) {
    return new Reach(content, readsWords, Set.of(others), readsPlaces);
  }

  public Reach readingPlaces() {
    return new Reach(content, readsWords, variants, true);
  }

  public boolean bearsOn(Set<Content> held) {
    return held.stream().anyMatch(content::contains);
  }
}
