package org.curbcut.probes.rule.keyboard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for a keyboard route to what a click did. */
final class Alternatives {
  private static final int MAX_BUTTONS = 150;

  /**
   * A route that may serve.
   *
   * @param certain whether it is known to have the same result
   */
  record Route(String description, boolean certain) {}

  private record Tried(String stop, String description, Effect effect) {}

  private final Driver driver;
  private final Trials trials;
  private final List<Stop> stops;
  private final List<String> hiddenLinks;
  private @Nullable List<Tried> tried;

  /** Stops must be those that keep focus. */
  Alternatives(Driver driver, Trials trials, List<Stop> stops) {
    this.driver = driver;
    this.trials = trials;
    this.stops = stops;
    this.hiddenLinks = driver.everywhere(String.class, "hiddenDestinations");
  }

  /** A reachable link to the address. */
  Optional<Route> linkTo(@Nullable String destination) {
    return stops.stream()
        .filter(stop -> destination != null && destination.equals(stop.destination()))
        .findFirst()
        .map(stop -> new Route("the link " + stop.name(), true));
  }

  int hiddenLinksTo(@Nullable String destination) {
    return Collections.frequency(hiddenLinks, destination);
  }

  Optional<Route> to(Target target, Effect click) {
    return click.outcomes().stream()
        .flatMap(outcome -> linkTo(outcome).stream())
        .findFirst()
        .or(() -> forwarded(target, click))
        .or(() -> byKey(target, click))
        .or(() -> unproven(target, click));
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

  private Optional<Route> byKey(Target target, Effect click) {
    Target.Widget widget = target.widget();
    // One tab or option changes the same elements as the next, and is no substitute for it.
    String peer = widget != null && !target.role().isEmpty() ? widget.stop() : target.name();
    return tried().stream()
        .filter(key -> !key.stop().equals(peer) && key.effect().overlaps(click))
        .map(
            key ->
                new Route(
                    key.description(),
                    key.effect().changed().containsAll(click.changed())
                        && key.effect().outcomes().containsAll(click.outcomes())
                        && (key.stop().equals(target.related())
                            || key.stop().isEmpty()
                            || click.changed().isEmpty())))
        .max(Comparator.comparing(Route::certain));
  }

  private Optional<Route> unproven(Target target, Effect click) {
    String possible;
    if (target.related() != null) {
      possible = target.related();
    } else if (click.outcomes().stream().anyMatch(hiddenLinks::contains)) {
      possible = "a link to the same address, hidden when the page loads";
    } else if (buttons().size() > MAX_BUTTONS) {
      possible =
          "one of the buttons after the first %d, which were not tried".formatted(MAX_BUTTONS);
    } else {
      return Optional.empty();
    }
    return Optional.of(new Route(possible, false));
  }

  private List<Stop> buttons() {
    return stops.stream().filter(Stop::button).toList();
  }

  /** Tries every button and shortcut, the first time that a click needs an equal. */
  private List<Tried> tried() {
    if (tried == null) {
      tried = new ArrayList<>();
      driver.reset();
      for (String key :
          Stream.concat(NamedKeys.of(driver).stream(), Stream.of("Escape")).toList()) {
        tried.add(new Tried("", "the key " + key, trials.pressAnywhere(key)));
      }
      for (Stop stop : buttons().stream().limit(MAX_BUTTONS).toList()) {
        if (driver.focusOn(stop.name())) {
          Effect effect = trials.pressUntilAnswered(stop.name(), Widgets.ACTIVATORS);
          tried.add(new Tried(stop.name(), "Enter or Space on " + stop.name(), effect));
        }
      }
    }
    return tried;
  }
}
