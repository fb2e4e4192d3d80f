package org.curbcut.probes.explore.state;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.evidence.PageState.Action;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.explore.ExploredPage;
import org.curbcut.probes.record.PageRecord;
import org.jspecify.annotations.Nullable;

/** A page that is moved from state to state. It knows what each move has brought into view. */
public final class StatePage {
  private static final Script SCRIPT =
      Script.of(StatePage.class, "explore/state/index").acrossStates();

  /** With more added parts than this, their listeners are read with those of the whole page. */
  private static final int MAX_ADDED = 6;

  /**
   * What a step has done.
   *
   * @param requested whether it sent a request
   * @param left whether a script has replaced the page with another
   */
  record Operated(boolean requested, boolean left) {}

  private final ExploredPage page;
  private final Set<Listener> listeners = new LinkedHashSet<>();
  private Tab tab;
  private @Nullable Variant variant;
  private boolean darkFromTheStart;
  private boolean untouched;
  private boolean spoiled;

  StatePage(ExploredPage page) {
    this.page = page;
    this.tab = page.restored();
    begin();
  }

  private void begin() {
    listeners.clear();
    listeners.addAll(page.listeners());
    tab.callEverywhere(SCRIPT, "noteShown");
    tab.callEverywhere(SCRIPT, "noteLooks");
    untouched = true;
    spoiled = false;
  }

  /** Loads the page again, in the variant that it is in. Gives what differs in that. */
  Optional<StatePart> reload() {
    page.spoil();
    tab = darkFromTheStart ? page.inDarkScheme() : page.fresh();
    begin();
    return variant == null ? Optional.empty() : vary(variant);
  }

  /** Whether nothing has been done since the page loaded. */
  boolean isUntouched() {
    return untouched;
  }

  /** Whether the page needs a load before it is used again. */
  boolean isSpoiled() {
    return spoiled || anywhere("isRestyled");
  }

  /** Moves the page into a variant, and gives what differs there. */
  Optional<StatePart> vary(Variant other) {
    variant = other;
    if (other == Variant.NARROW) {
      tab.resize(PageState.NARROW_WIDTH, tab.display().height());
    } else {
      tab.useDarkScheme(true);
    }
    tab.settle();
    Optional<StatePart> different = part("takeDifferences");
    if (other == Variant.NARROW) {
      tab.callEverywhere(SCRIPT, "noteLooks");
    }
    return different;
  }

  /** Loads the page in the dark scheme, if a script may read the scheme only then. */
  boolean loadDark() {
    if (!anywhere("askedForScheme")) {
      return false;
    }
    String light = tab.call(SCRIPT, "lookOfPage").asText();
    darkFromTheStart = true;
    reload();
    spoiled = true;
    return !tab.call(SCRIPT, "lookOfPage").asText().equals(light);
  }

  /** Changes the scheme of a state, and leaves the scope as it is. */
  void useDarkScheme(boolean dark) {
    variant = dark ? Variant.DARK : null;
    darkFromTheStart &= dark;
    tab.useDarkScheme(dark);
    tab.settle();
  }

  /** Empty if the opener is out of reach. */
  Optional<Operated> operate(Opener opener) {
    PageState.Step step = opener.step();
    JsonNode done = tab.callAt(step.selector(), SCRIPT, "operate", step.action());
    if (done.isNull()) {
      return Optional.empty();
    }
    untouched = false;
    Operated operated = Json.MAPPER.convertValue(done, Operated.class);
    spoiled |= operated.left();
    boolean pointed =
        opener.styled() && step.action() == Action.HOVER && tab.hover(step.selector());
    if (pointed || operated.requested()) {
      tab.settle();
    }
    return Optional.of(operated);
  }

  /** Clicks with the real pointer, for a script that heeds no other. */
  void click(Opener opener) {
    if (tab.click(opener.step().selector())) {
      tab.settle();
      tab.movePointer(-1, -1);
    }
  }

  /** What has come into view since this was last called. */
  Optional<StatePart> takeShown() {
    return part("takeShown");
  }

  /** Closes what an opener has laid over the page. */
  void close(Opener opener, List<String> shown) {
    if (opener.styled() && opener.step().action() == Action.HOVER) {
      tab.movePointer(-1, -1);
    }
    tab.callAt(opener.step().selector(), SCRIPT, "close", opener.step().action(), shown);
  }

  /** Makes a part the scope, or all of the page if there is none. Gives the listeners for it. */
  List<Listener> enterScope(@Nullable StatePart part) {
    tab.callEverywhere(SCRIPT, "enterScope", part == null);
    if (part == null) {
      return List.copyOf(listeners);
    }
    List<Listener> found = new ArrayList<>();
    (part.added().size() > MAX_ADDED ? List.of(":root") : part.added())
        .forEach(root -> found.addAll(tab.listenersUnder(root)));
    listeners.addAll(found);
    Set<String> near = names("listeningInScope", found);
    return listeners.stream()
        .filter(l -> near.contains(l.target()) || l.target().matches("(.* )?(window|document)"))
        .toList();
  }

  /** Those in the scope. {@code pointing} is false where hover and focus are unlikely to matter. */
  List<Opener> openers(boolean pointing) {
    return read(Opener.class, "findOpeners", pointing);
  }

  List<HiddenPanel> hiddenPanels() {
    return listeners.isEmpty() ? List.of() : read(HiddenPanel.class, "hiddenPanels");
  }

  boolean lacksData() {
    return tab.missingFiles().containsKey("data request");
  }

  /**
   * The page at rest in its present state, for procedures and rules. Hand it back to {@link
   * #resume}.
   *
   * @param again brings a new load into the state
   */
  ExploredPage lend(PageState state, PageRecord record, List<Listener> near, Runnable again) {
    tab.restWithinScope(near);
    return page.within(
        state,
        record,
        near,
        () -> {
          again.run();
          tab.restWithinScope(near);
          return tab;
        });
  }

  void resume(ExploredPage lent) {
    spoiled |= lent.isSpoiled();
    untouched &= !lent.isTouched();
    tab.rest(false);
  }

  /** Those of the selectors whose elements are in the scope. */
  Set<String> inScope(Collection<String> selectors) {
    return selectors.isEmpty() ? Set.of() : names("inScope", selectors);
  }

  private Optional<StatePart> part(String function) {
    return Optional.of(read(StatePart.class, function))
        .filter(frames -> !frames.isEmpty())
        .map(StatePart::of);
  }

  private Set<String> names(String function, Object argument) {
    return read(String.class, function, argument).stream()
        .collect(Collectors.toCollection(HashSet::new));
  }

  private <T> List<T> read(Class<T> type, String function, Object... arguments) {
    return tab.callEverywhere(SCRIPT, function, arguments).stream()
        .map(json -> Json.MAPPER.convertValue(json, type))
        .toList();
  }

  private boolean anywhere(String function) {
    return read(Boolean.class, function).contains(true);
  }
}
