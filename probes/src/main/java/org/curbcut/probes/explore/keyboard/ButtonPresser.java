package org.curbcut.probes.explore.keyboard;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.browser.Modal;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.explore.Procedure;
import org.curbcut.probes.record.keyboard.ButtonPresses;
import org.curbcut.probes.record.keyboard.Effect;
import org.curbcut.probes.record.keyboard.KeyPress;
import org.curbcut.probes.record.keyboard.Stop;
import org.curbcut.probes.record.keyboard.TabWalk;

/**
 * Presses Enter on each kind of button, and on the buttons that those bring up, three steps deep.
 */
public final class ButtonPresser implements Procedure<ButtonPresses> {
  private static final int MAX_BUTTONS = 300;
  private static final int MAX_DEPTH = 3;

  /** Buttons of one kind may still differ by their words, if one handler serves them all. */
  private static final int VERBS_ON_THE_PAGE = 8;

  private static final int VERBS_IN_PANELS = 3;

  /** Buttons with no listener of their own rarely differ by their words. */
  private static final int IDLE_ON_THE_PAGE = 2;

  private static final int IDLE_IN_PANELS = 1;

  /** {@code handled} says that it may have a listener of its own, or claims to open something. */
  record Button(
      String name, String label, String kind, String verb, String html, boolean handled) {}

  /** A button in a panel brought nothing up. */
  private record Idle() {}

  @Override
  public Class<ButtonPresses> part() {
    return ButtonPresses.class;
  }

  @Override
  public List<Class<? extends Record>> needs() {
    return List.of(TabWalk.class);
  }

  /**
   * It finds its own way into states, and starts anew only from what differs at the narrow width.
   */
  @Override
  public Optional<ButtonPresses> skip(ExploredPage page) {
    return page.state().equals(PageState.RESTING.in(Variant.NARROW))
        ? Optional.empty()
        : Optional.of(ButtonPresses.NONE);
  }

  @Override
  public ButtonPresses explore(ExploredPage page) {
    TabWalk walk = page.part(TabWalk.class);
    boolean mayHideTargets = page.state().variant() == null && !page.listeners().isEmpty();
    if (!mayHideTargets && walk.stops().stream().noneMatch(Stop::button)) {
      return ButtonPresses.NONE;
    }
    return new Run(page, walk).pressAll();
  }

  private static final class Run {
    private final Driver driver;
    private final Inputs inputs;
    private final RevealedContent revealed;
    private final Deque<List<String>> paths = new ArrayDeque<>();
    private final Map<String, Set<String>> verbs = new HashMap<>();
    private final Map<String, Button> buttons = new HashMap<>();
    private final Map<String, Integer> idle = new HashMap<>();
    private final List<KeyPress> presses = new ArrayList<>();
    private final List<ButtonPresses.Opened> opened = new ArrayList<>();
    private final int depth;
    private int pressed;
    private int unpressed;

    Run(ExploredPage page, TabWalk walk) {
      boolean leadsOut = walk.end() == TabWalk.End.OUT;
      this.driver = new Driver(page, leadsOut ? walk.reachable() : Set.of());
      this.inputs = new Inputs(driver);
      this.revealed = new RevealedContent(driver, inputs, walk);
      Set<String> held =
          walk.loops().stream()
              .filter(loop -> loop.exit() == null)
              .flatMap(loop -> loop.region().stream())
              .map(Stop::name)
              .collect(Collectors.toSet());
      List<Stop> usable =
          walk.stops().stream().filter(stop -> !held.contains(stop.name())).toList();
      String modal = page.load().modal();
      Set<String> behind =
          modal == null
              ? Set.of()
              : Modal.outside(driver.tab(), modal, usable.stream().map(Stop::name).toList());
      unlike(
              usable.stream().filter(stop -> !behind.contains(stop.name())).toList(),
              VERBS_ON_THE_PAGE)
          .forEach(button -> paths.add(List.of(button)));
      // The buttons of a dialog that the page loads with reveal the page, which is explored apart.
      // What lies deeper at the narrow width has mostly been pressed at the full one.
      this.depth = modal == null && page.state().variant() == null ? MAX_DEPTH : 1;
    }

    ButtonPresses pressAll() {
      // A button that an earlier press has hidden waits, so that one load serves all such buttons.
      while (!paths.isEmpty()) {
        List<List<String>> waiting = new ArrayList<>();
        boolean untouched = true;
        for (List<String> path; (path = paths.poll()) != null; ) {
          if (pressed == MAX_BUTTONS) {
            unpressed++;
          } else if (press(path)) {
            untouched = false;
          } else if (!untouched) {
            waiting.add(path);
          }
        }
        paths.addAll(waiting);
        if (!waiting.isEmpty()) {
          driver.reload();
        }
      }
      return new ButtonPresses(
          presses,
          pressed,
          opened,
          driver.everywhere(Element.class, "unopened", revealed.tried()),
          unpressed,
          revealed.unclickedPanels());
    }

    private boolean press(List<String> path) {
      List<Button> steps = path.stream().map(name -> requireNonNull(buttons.get(name))).toList();
      Button last = steps.get(steps.size() - 1);
      String key = steps.toString();
      int mostIdle = path.size() == 1 ? IDLE_ON_THE_PAGE : IDLE_IN_PANELS;
      if (!last.handled() && idle.getOrDefault(last.kind(), 0) >= mostIdle) {
        return true;
      }
      if (driver.site().recall(Idle.class, key).isPresent()) {
        idle.merge(last.kind(), 1, Integer::sum);
        pressed++;
        return true;
      }
      Effect effect = revealed.open(path).orElse(null);
      if (effect == null) {
        return false;
      }
      pressed++;
      if (path.size() == 1) {
        presses.add(Inputs.pressOf(path.get(0), effect));
      }
      Optional<ButtonPresses.Opened> found =
          revealed.examine(
              path,
              last.kind(),
              effect,
              stops -> {
                for (String button :
                    path.size() < depth ? unlike(stops, VERBS_IN_PANELS) : List.<String>of()) {
                  // Depth first, while the panel is still there to be opened.
                  paths.addFirst(Stream.concat(path.stream(), Stream.of(button)).toList());
                }
              });
      found.ifPresentOrElse(
          panel -> opened.add(panel.after(steps.stream().map(Run::stepOf).toList())),
          () -> idle.merge(last.kind(), 1, Integer::sum));
      if (found.isEmpty() && path.size() > 1) {
        driver.site().remember(key, new Idle());
      }
      return true;
    }

    private static PageState.Step stepOf(Button button) {
      return new PageState.Step(PageState.Action.CLICK, button.name(), button.label());
    }

    private List<String> unlike(List<Stop> stops, int mostVerbs) {
      List<String> names =
          stops.stream().filter(s -> s.button() && !s.dropped()).map(Stop::name).toList();
      List<String> chosen = new ArrayList<>();
      for (Button button :
          names.isEmpty()
              ? List.<Button>of()
              : driver.everywhere(Button.class, "describeButtons", names)) {
        Set<String> known = verbs.computeIfAbsent(button.kind(), kind -> new HashSet<>());
        if (known.size() < mostVerbs && known.add(button.verb())) {
          chosen.add(button.name());
          buttons.put(button.name(), button);
        }
      }
      return chosen;
    }
  }
}
