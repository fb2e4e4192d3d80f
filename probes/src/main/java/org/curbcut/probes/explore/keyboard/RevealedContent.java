package org.curbcut.probes.explore.keyboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.Listener;
import org.curbcut.core.Json;
import org.curbcut.probes.record.keyboard.ButtonPresses;
import org.curbcut.probes.record.keyboard.Effect;
import org.curbcut.probes.record.keyboard.Loop;
import org.curbcut.probes.record.keyboard.PanelFocus;
import org.curbcut.probes.record.keyboard.Routes;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.TabWalk;
import org.curbcut.probes.record.keyboard.Target;
import org.curbcut.probes.record.keyboard.TargetTrial;
import org.curbcut.probes.record.keyboard.TargetTrials;
import org.jspecify.annotations.Nullable;

/**
 * Examines what a button has brought up: where focus goes, whether it gets out, and what needs a
 * pointer.
 */
final class RevealedContent {
  private static final int MAX_PANELS_CLICKED = 8;
  private static final int NEARBY_BUTTONS = 6;
  private static final int PANELS_OF_A_KIND = 2;

  /**
   * What a press has shown.
   *
   * @param stops those that were not there before it
   * @param holders the elements around all that is shown for the first time
   * @param markup that of all that is shown for the first time
   */
  record Revealed(List<Stop> stops, List<String> holders, String markup) {}

  /** Focus has gone round a modal dialog's stops, and a key has got it out. */
  private record Escaped(List<Loop> loops) {}

  private final Driver driver;
  private final Inputs inputs;
  private final Set<String> outer;
  private final Set<String> resting;
  private final Set<String> tried = new HashSet<>();

  /** In how many panels each kind of target has been tried. */
  private final Map<String, Integer> kinds = new HashMap<>();

  private final Set<String> examined = new HashSet<>();

  /** The kinds of button and panel in which focus has come, moved and gone as it should. */
  private final Set<String> sound = new HashSet<>();

  private int panelsClicked;
  private boolean reloading;

  RevealedContent(Driver driver, Inputs inputs, TabWalk walk) {
    this.driver = driver;
    this.inputs = inputs;
    this.outer = walk.reachable();
    this.resting =
        walk.reached().stream().map(RevealedContent::placeOf).collect(Collectors.toSet());
  }

  private static String placeOf(Stop stop) {
    return stop.name() + stop.element().html().replaceAll("<[^>]*>?", "");
  }

  /** Presses the last button of a path, and those before it if it is not there. */
  Optional<Effect> open(List<String> path) {
    String last = path.get(path.size() - 1);
    Optional<Effect> effect =
        inputs
            .enter(last)
            .or(
                () ->
                    path.size() == 1
                        ? Optional.empty()
                        : open(path.subList(0, path.size() - 1))
                            .flatMap(outerEffect -> inputs.enter(last)));
    if (effect.filter(Effect::requested).isPresent()) {
      driver.tab().settle();
    }
    return effect;
  }

  /**
   * Follows up a press that has just been made, and then closes what blocks the page.
   *
   * @param kind that of the button
   * @param whileOpen is given the stops that the press has added
   */
  Optional<ButtonPresses.Opened> examine(
      List<String> path, String kind, Effect effect, Consumer<List<Stop>> whileOpen) {
    String button = path.get(path.size() - 1);
    boolean mayShow =
        !effect.changed().isEmpty()
            || effect.requested()
            || effect.outcomes().stream().anyMatch(address -> address.matches(".*#.+"));
    if (!mayShow && effect.focused() == null) {
      return Optional.empty();
    }
    List<Revealed> frames = driver.everywhere(Revealed.class, "revealed");
    List<Stop> stops = frames.stream().flatMap(frame -> frame.stops().stream()).toList();
    JsonNode found = driver.at(button, "opened");
    PanelFocus.Panel panel = found.isNull() ? null : Driver.read(found, PanelFocus.Panel.class);
    PanelFollower follower = panel == null ? null : new PanelFollower(driver, panel);
    // A framework may draw the whole page anew, which reveals nothing.
    whileOpen.accept(stops.stream().filter(stop -> !resting.contains(placeOf(stop))).toList());

    ButtonPresses.Opened opened = null;
    boolean shows =
        panel != null
            || !stops.isEmpty()
            || frames.stream().anyMatch(frame -> !frame.holders().isEmpty());
    if (shows || (effect.focused() != null && !driver.free().contains(effect.focused()))) {
      String key = path + Json.compact(frames) + Json.compact(found) + effect.focused();
      opened = driver.site().recall(ButtonPresses.Opened.class, key).orElse(null);
      if (opened == null) {
        String build =
            panel == null
                ? kind
                : kind + List.of(panel.modal(), panel.popup(), panel.menu(), panel.adjacent());
        boolean follows = path.size() == 1 || (panel != null && panel.modal());
        opened = examine(path, build, frames, stops, follows ? follower : null);
        driver.site().remember(key, opened);
      } else if (opened.targets() != null) {
        note(opened.targets().trials().stream().map(TargetTrial::target).toList());
      }
    }
    if (panel != null && follower != null && panel.popup()) {
      follower.close();
    }
    if ((opened != null && opened.loops().stream().anyMatch(loop -> loop.exit() == null))
        || ((path.size() == 1 || (panel != null && panel.modal())) && !driver.closeModal())) {
      driver.reload();
    }
    return Optional.ofNullable(opened);
  }

  private ButtonPresses.Opened examine(
      List<String> path,
      String build,
      List<Revealed> frames,
      List<Stop> stops,
      @Nullable PanelFollower follower) {
    String button = path.get(path.size() - 1);
    List<Target> targets = new ArrayList<>();
    boolean scripted = false;
    for (Revealed frame : frames) {
      if (!frame.holders().isEmpty()) {
        List<Listener> listeners =
            frame.holders().stream()
                .flatMap(holder -> driver.tab().listenersUnder(holder).stream())
                .toList();
        scripted |= !listeners.isEmpty();
        driver
            .at(frame.holders().get(0), "revealedTargets", listeners)
            .forEach(target -> targets.add(Driver.read(target, Target.class)));
      }
    }
    List<String> holders = frames.stream().flatMap(frame -> frame.holders().stream()).toList();
    boolean unsearched = !holders.isEmpty() && UnmarkedTargets.note(driver, holders, targets);
    List<String> content =
        Stream.concat(stops.stream().map(Stop::name), targets.stream().map(Target::name))
            .collect(Collectors.toCollection(ArrayList::new));
    Runnable reopen = () -> reopen(path, content);

    List<String> shells =
        follower == null || targets.isEmpty() ? List.of() : follower.shellsAmong(targets);
    LoopSearch search = new LoopSearch(driver);
    stops.forEach(search::add);
    PanelFocus focus = null;
    // With no script of its own, a panel behaves as the last of its kind did.
    if (scripted || !sound.contains(build)) {
      focus = followFocus(button, stops, follower, reopen, search);
      if (search.loops().isEmpty() && (focus == null || focus.isOrderly())) {
        sound.add(build);
      }
    }
    if (focus != null && !focus.closedBy().isEmpty()) {
      // A click on these closes the panel, as a key has just done.
      targets.removeIf(target -> shells.contains(target.name()));
    }
    // The clicks may close the panel, so they come after focus has been followed through it.
    List<Target> unmarked = unsearched ? UnmarkedTargets.find(driver, targets) : List.of();
    targets.addAll(unmarked);
    unmarked.forEach(target -> content.add(target.name()));
    // A button in a panel often draws the panel's own targets anew, as a calendar's next month
    // does.
    int most = path.size() == 1 ? PANELS_OF_A_KIND : 1;
    targets.removeIf(t -> tried.contains(t.name()) || kinds.getOrDefault(t.kind(), 0) >= most);
    note(targets);
    TargetTrials trials = null;
    if (!targets.isEmpty() && ++panelsClicked <= MAX_PANELS_CLICKED) {
      if (!unmarked.isEmpty()) {
        driver.reload();
      }
      reopen.run();
      trials = driver.withAfterLoad(reopen, () -> click(targets, button, stops));
    }
    return new ButtonPresses.Opened(
        List.of(), focus, search.stops(), search.loops(), search.unexamined(), trials);
  }

  /** Follows focus into the panel, round it and out of it. */
  private @Nullable PanelFocus followFocus(
      String button,
      List<Stop> stops,
      @Nullable PanelFollower follower,
      Runnable reopen,
      LoopSearch search) {
    PanelFocus focus = follower == null ? null : follower.enter();
    // Buttons that show the same stops lead into the same loops, at any width and on any page.
    String dialog =
        focus != null && focus.panel().modal() && !stops.isEmpty()
            ? focus.panel().selector() + Json.compact(stops)
            : null;
    Optional<Escaped> known =
        Optional.ofNullable(dialog).flatMap(key -> driver.site().recall(Escaped.class, key));
    if (known.isPresent()) {
      search.addLoops(known.get().loops().stream().map(loop -> loop.openedBy(button)).toList());
    } else if (stops.isEmpty()
        ? focus == null
        : examined.addAll(stops.stream().map(Stop::name).toList())) {
      if (focus != null && !focus.entered()) {
        reopen.run();
      }
      Optional<Stop> here = driver.focus();
      if (!stops.isEmpty()
          && here.filter(stop -> !stop.name().equals(button) && !outer.contains(stop.name()))
              .isEmpty()) {
        driver.takeFocus(stops.get(0).name());
        here = driver.focus();
      }
      here.ifPresent(search::add);
      search.follow(Walk.from(driver, Walk.FORWARD), Walk.FORWARD, button);
      if (dialog != null
          && search.unexamined().isEmpty()
          && search.loops().stream().allMatch(loop -> loop.exit() != null)) {
        driver.site().remember(dialog, new Escaped(search.loops()));
      }
    }
    if (focus == null || follower == null || !focus.panel().popup()) {
      return focus;
    }
    reopen.run();
    return follower.leave(focus);
  }

  private void note(List<Target> targets) {
    targets.forEach(target -> tried.add(target.name()));
    targets.stream().map(Target::kind).distinct().forEach(k -> kinds.merge(k, 1, Integer::sum));
  }

  /** Has a panel shown again, on a new load if it opens only once. */
  private void reopen(List<String> path, List<String> content) {
    if (!content.isEmpty() && !isShown(content) && open(path).isEmpty() && !reloading) {
      reloading = true;
      try {
        driver.reload();
        if (!isShown(content)) {
          var unused = open(path);
        }
      } finally {
        reloading = false;
      }
    }
  }

  private boolean isShown(List<String> content) {
    return driver.everywhere(Boolean.class, "showsAny", content).contains(true);
  }

  /** The members of a menu that arrows drive are left out. */
  private TargetTrials click(List<Target> targets, String button, List<Stop> added) {
    List<Target> arrowed =
        targets.stream().filter(t -> driver.at(t.name(), "isArrowed").asBoolean()).toList();
    if (!arrowed.isEmpty() && !isSteered()) {
      driver.operate("ArrowDown");
    }
    boolean steered = !arrowed.isEmpty() && isSteered();
    List<Stop> shown = driver.everywhere(Stop.class, "shownStops");
    // The buttons of the page behind are no way to work what is in the panel.
    Set<String> own = added.stream().map(Stop::name).collect(Collectors.toSet());
    List<Stop> usable =
        shown.stream()
            .filter(
                s ->
                    !s.button()
                        || !outer.contains(s.name())
                        || own.contains(s.name())
                        || s.name().equals(button))
            .toList();
    return new TargetClicker(
            driver,
            new Routes(usable, driver.everywhere(String.class, "hiddenDestinations")),
            shown.stream().map(Stop::name).collect(Collectors.toSet()),
            NEARBY_BUTTONS)
        .tryAll(targets.stream().filter(target -> !steered || !arrowed.contains(target)).toList());
  }

  private boolean isSteered() {
    return driver.everywhere(Boolean.class, "isSteered").contains(true);
  }

  /** The pointer targets that were found in panels. */
  Set<String> tried() {
    return tried;
  }

  int unclickedPanels() {
    return Math.max(0, panelsClicked - MAX_PANELS_CLICKED);
  }
}
