package org.curbcut.probes.record.keyboard;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a keyboard can get to, in a page or in one of its panels.
 *
 * @param stops those that keep focus
 * @param hiddenLinks where the links lead that are not shown
 */
public record Routes(List<Stop> stops, List<String> hiddenLinks) {
  /**
   * A route that may serve.
   *
   * @param certain whether it is known to have the same result
   */
  public record Route(String description, boolean certain) {}

  /** A reachable link to the address. */
  public Optional<Route> linkTo(@Nullable String destination) {
    return stops.stream()
        .filter(stop -> destination != null && destination.equals(stop.destination()))
        .findFirst()
        .map(stop -> new Route("the link " + stop.name(), true));
  }

  public int hiddenLinksTo(@Nullable String destination) {
    return Collections.frequency(hiddenLinks, destination);
  }

  /** A route to a click's effect that is known without pressing any key. */
  public Optional<Route> direct(Target target, Effect click) {
    return click.outcomes().stream()
        .flatMap(outcome -> linkTo(outcome).stream())
        .findFirst()
        .or(() -> forwarded(target, click));
  }

  /** The click only passes itself on to a reachable control, or edits a reachable field. */
  private Optional<Route> forwarded(Target target, Effect click) {
    for (Stop stop : stops) {
      if (stop.name().equals(target.name())) {
        continue;
      }
      if (click.clicked().contains(stop.name())
          || (click.changed().isEmpty() && stop.name().equals(click.focused()))) {
        return Optional.of(new Route(stop.name(), true));
      }
      if (stop.field() && click.changed().contains(stop.name())) {
        return Optional.of(
            new Route("the field " + stop.name(), stop.name().equals(target.related())));
      }
    }
    return Optional.empty();
  }
}
