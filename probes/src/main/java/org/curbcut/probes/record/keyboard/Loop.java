package org.curbcut.probes.record.keyboard;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stops that Tab or Shift+Tab kept going round, and the search for a key that gets out.
 *
 * @param opener the button that brought them up
 * @param exit the key that got focus out
 * @param region every stop that focus could get to while it was held, in the order first met
 * @param untried whether the region has stops on which no key was tried
 * @param recalled focus got as far as the browser's own controls before a script fetched it back
 * @param leftByLink a link in it tried to load another page, which was held back
 * @param holdsAll the region has every control of the page
 */
public record Loop(
    List<Stop> stops,
    String direction,
    @Nullable String opener,
    @Nullable String exit,
    List<String> tried,
    List<Stop> region,
    boolean untried,
    boolean recalled,
    boolean leftByLink,
    boolean leftByButton,
    boolean holdsAll) {

  /** The same loop, as another button brings it up. */
  public Loop openedBy(String button) {
    return new Loop(
        stops,
        direction,
        button,
        exit,
        tried,
        region,
        untried,
        recalled,
        leftByLink,
        leftByButton,
        holdsAll);
  }
}
