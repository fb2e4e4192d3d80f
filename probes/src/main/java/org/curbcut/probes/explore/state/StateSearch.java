package org.curbcut.probes.explore.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.evidence.PageState.Action;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.record.Content;
import org.jspecify.annotations.Nullable;

/**
 * Shows an examiner each state that a visitor can reveal in three steps, and each variant in which
 * the page differs. It goes depth first, and loads the page again only for what it cannot otherwise
 * reach.
 */
public final class StateSearch {
  private static final int MAX_DEPTH = 3;
  private static final int MAX_TRIALS = 600;
  private static final int MAX_STATES = 150;
  private static final int MAX_LOADS = 6;

  /** What a part is taken to hold if it was never made. */
  private static final Set<Content> UNKNOWN = EnumSet.allOf(Content.class);

  private final StatePage page;
  private final Set<Variant> variants;
  private final Consumer<ShownState> examiner;
  private final Map<String, HiddenPanel> hidden = new HashMap<>();
  private final Set<String> examined = new HashSet<>();
  private final List<Unopened> unopened = new ArrayList<>();
  private OpenerSample sample = new OpenerSample();
  private Deque<List<Opener>> paths = new ArrayDeque<>();
  private @Nullable Variant variant;
  private boolean hasDarkScheme;
  private int trials;
  private int states;

  private StateSearch(ExploredPage page, Set<Variant> variants, Consumer<ShownState> examiner) {
    this.page = new StatePage(page);
    this.variants = variants;
    this.examiner = examiner;
  }

  /** Gives what it could not open. The page may be left in any state. */
  public static List<Unopened> run(
      ExploredPage page, Set<Variant> variants, Consumer<ShownState> examiner) {
    try {
      return new StateSearch(page, variants, examiner).run();
    } finally {
      page.spoil();
    }
  }

  private List<Unopened> run() {
    page.hiddenPanels().forEach(panel -> hidden.put(panel.name(), panel));
    if (variants.contains(Variant.DARK)) {
      examineDark();
    }
    page.enterScope(null);
    search(page.openers(true));
    if (variants.contains(Variant.NARROW)) {
      examineNarrow();
    }
    hidden.values().stream()
        .sorted(Comparator.comparing(HiddenPanel::name))
        .forEach(panel -> unopened.add(new Unopened(panel.name(), panel.content())));
    return unopened;
  }

  private void examineDark() {
    hasDarkScheme = page.vary(Variant.DARK).isPresent();
    if (hasDarkScheme || page.loadDark()) {
      examiner.accept(new ShownState(page, PageState.RESTING.in(Variant.DARK), null, page::reload));
    }
    page.useDarkScheme(false);
    if (page.isSpoiled()) {
      page.reload();
    }
  }

  private void examineNarrow() {
    if (!page.isUntouched()) {
      page.reload();
    }
    variant = Variant.NARROW;
    sample = new OpenerSample();
    PageState narrow = PageState.RESTING.in(Variant.NARROW);
    Optional<StatePart> different = page.vary(Variant.NARROW);
    examiner.accept(new ShownState(page, narrow, null, page::reload));
    if (different.isPresent()) {
      ShownState shown = new ShownState(page, narrow, different.get(), page::reload);
      List<Opener> openers = page.openers(false);
      examiner.accept(shown);
      search(openers);
    }
  }

  private void search(List<Opener> openers) {
    paths = new ArrayDeque<>();
    follow(List.of(), openers);
    for (int loads = 0; ; loads++) {
      // An opener that an earlier step has hidden waits, so that one load serves all such.
      List<List<Opener>> waiting = new ArrayList<>();
      for (List<Opener> path; (path = paths.poll()) != null; ) {
        Opener opener = last(path);
        boolean untouched = page.isUntouched();
        if (!sample.wants(opener)) {
          continue;
        }
        if (trials >= MAX_TRIALS || states >= MAX_STATES) {
          unopened.add(new Unopened("more states than the limit of one page", UNKNOWN));
          return;
        }
        if (!attempt(path) && !untouched) {
          waiting.add(path);
        }
      }
      notePanels();
      waiting.removeIf(path -> !sample.wants(last(path)));
      if (waiting.isEmpty() || loads == MAX_LOADS) {
        waiting.stream().map(StateSearch::last).filter(Opener::promises).forEach(this::giveUp);
        return;
      }
      paths.addAll(waiting);
      page.reload();
    }
  }

  /** Says whether the path's last opener was within reach. */
  private boolean attempt(List<Opener> path) {
    Opener opener = last(path);
    StatePage.Operated done = reach(path).orElse(null);
    if (done == null) {
      return false;
    }
    trials++;
    StatePart part = done.left() ? null : page.takeShown().orElse(null);
    if (part == null && opener.promises() && done.requested() && page.lacksData()) {
      giveUp(opener);
    }
    sample.note(opener, part != null && isFruitful(part));
    if (part != null && !part.content().isEmpty()) {
      examine(path, part);
    }
    if (part != null || opener.step().action() != Action.CLICK) {
      List<String> shown = part == null ? List.of() : part.roots();
      // What the state offers is tried while it is open.
      if (paths.isEmpty() || !startsWith(paths.peek(), path)) {
        page.close(opener, shown);
      } else {
        open.push(new Open(path, shown));
      }
    }
    while (!open.isEmpty() && (paths.isEmpty() || !startsWith(paths.peek(), open.peek().path()))) {
      Open left = open.pop();
      page.close(last(left.path()), left.shown());
    }
    if (page.isSpoiled()) {
      notePanels();
      page.reload();
    }
    return true;
  }

  private record Open(List<Opener> path, List<String> shown) {}

  private final Deque<Open> open = new ArrayDeque<>();
  private final Set<String> templates = new HashSet<>();

  /** Rows that a script draws anew, as when a table is sorted, are not. */
  private boolean isFruitful(StatePart part) {
    return templates.add(part.template())
        || (part.added().isEmpty() && !examined.contains(part.template() + part.words()));
  }

  private void examine(List<Opener> path, StatePart part) {
    states++;
    boolean first = examined.add(part.template() + part.words());
    PageState state = new PageState(variant, path.stream().map(Opener::step).toList());
    Runnable again = () -> replay(path);
    ShownState shown = new ShownState(page, state, part, again);
    List<Opener> openers =
        first ? page.openers(last(path).step().action() == Action.HOVER) : List.of();
    examiner.accept(shown);
    if (hasDarkScheme && variant == null && examined.add(part.template()) && !page.isSpoiled()) {
      page.useDarkScheme(true);
      examiner.accept(new ShownState(page, state.in(Variant.DARK), part, again));
      page.useDarkScheme(false);
    }
    if (path.size() < MAX_DEPTH) {
      follow(path, openers);
    } else {
      openers.stream().filter(Opener::promises).forEach(this::giveUp);
    }
  }

  /** Puts the steps that can follow a path first in line. */
  private void follow(List<Opener> path, List<Opener> openers) {
    List<Opener> ordered =
        openers.stream().distinct().sorted(Comparator.comparing(Opener::last)).toList();
    for (int i = ordered.size() - 1; i >= 0; i--) {
      paths.addFirst(Stream.concat(path.stream(), Stream.of(ordered.get(i))).toList());
    }
  }

  /** Takes a path's last step, and those before it if it is not there. */
  private Optional<StatePage.Operated> reach(List<Opener> path) {
    Optional<StatePage.Operated> done = page.operate(last(path));
    if (done.isPresent() || path.size() == 1 || reach(path.subList(0, path.size() - 1)).isEmpty()) {
      return done;
    }
    var unused = page.takeShown();
    return page.operate(last(path));
  }

  private void replay(List<Opener> path) {
    notePanels();
    page.reload();
    for (Opener opener : path) {
      var unused = page.operate(opener).flatMap(done -> page.takeShown());
    }
  }

  /** Strikes off the hidden panels that this load has shown, and their copies. */
  private void notePanels() {
    if (!hidden.isEmpty()) {
      Set<String> still = new HashSet<>();
      page.hiddenPanels().forEach(panel -> still.add(panel.name()));
      List<String> shown =
          hidden.values().stream()
              .filter(panel -> !still.contains(panel.name()))
              .map(HiddenPanel::likeness)
              .toList();
      hidden.values().removeIf(panel -> shown.contains(panel.likeness()));
    }
  }

  private void giveUp(Opener opener) {
    unopened.add(new Unopened("what " + opener.step().selector() + " opens", UNKNOWN));
  }

  private static boolean startsWith(List<Opener> path, List<Opener> start) {
    return path.size() > start.size() && path.subList(0, start.size()).equals(start);
  }

  private static Opener last(List<Opener> path) {
    return path.get(path.size() - 1);
  }
}
