package org.curbcut.probes.explore;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.curbcut.browser.Listener;
import org.curbcut.browser.Opening;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.probes.record.Load;
import org.curbcut.probes.record.PageRecord;
import org.jspecify.annotations.Nullable;

/**
 * The one tab in which a page is explored, with its clock held. Elements go by the names that they
 * had when the page loaded. Used by one thread at a time.
 *
 * <p>A load costs as much as a hundred key presses, so procedures ask for the least that they need.
 */
public final class ExploredPage implements AutoCloseable {
  private static final Script SCRIPT = Script.of(ExploredPage.class, "explore/page");

  private final Function<Opening, Tab> opener;
  private final Opening usual;
  private final PageRecord record;
  private final SiteMemory.View site;
  private @Nullable Tab tab;
  private @Nullable List<Listener> listeners;
  private boolean prepared;
  private boolean touched;
  private boolean spoiled;

  public ExploredPage(
      Function<Opening, Tab> opener, boolean pastModal, PageRecord record, SiteMemory.View site) {
    this.opener = opener;
    this.usual = Opening.PLAIN.withPastModal(pastModal);
    this.record = record;
    this.site = site;
  }

  /** The page as it loaded, refusing all actions. */
  public Tab resting() {
    if (tab == null || touched) {
      load(usual);
    }
    return requireNonNull(tab);
  }

  /** The page as the last procedure has left it. */
  public Tab current() {
    if (tab == null || spoiled) {
      load(usual);
    }
    Tab open = requireNonNull(tab);
    if (!prepared) {
      prepared = true;
      open.callEverywhere(SCRIPT, "prepare", listeners());
      open.rest(false);
    }
    touched = true;
    return open;
  }

  /** A page that looks as it did when it loaded. It is loaded again only if it does not. */
  public Tab restored() {
    if (tab != null && touched && !spoiled) {
      tab.movePointer(-1, -1);
      spoiled = tab.callEverywhere(SCRIPT, "rewind").stream().anyMatch(same -> !same.asBoolean());
    }
    return current();
  }

  /** A page on which nothing has been done, so that its scripts remember nothing either. */
  public Tab fresh() {
    spoiled |= touched;
    return current();
  }

  /** A load with a prelude or a clock of its own. No later procedure gets it. */
  public Tab special(Opening way) {
    listeners();
    load(way.withPastModal(usual.pastModal()));
    Tab open = current();
    spoil();
    return open;
  }

  /** Notes a change that does not show, so that whoever asks next gets a new load. */
  public void spoil() {
    spoiled = true;
  }

  /** The tab, in whatever state it is; empty if none is open. */
  public Optional<Tab> open() {
    return Optional.ofNullable(tab);
  }

  /**
   * The listeners that the page has when it has loaded. In the page, {@code listenersOf} has them.
   */
  public List<Listener> listeners() {
    if (listeners == null) {
      listeners = resting().listeners();
    }
    return listeners;
  }

  public Load load() {
    return record.load();
  }

  /** A part that the procedure {@link Procedure#needs}. */
  public <T extends Record> T part(Class<T> type) {
    return record.part(type);
  }

  /** What trials have shown on the other pages of the site. */
  public SiteMemory.View site() {
    return site;
  }

  private void load(Opening way) {
    if (tab == null) {
      tab = opener.apply(way);
    } else {
      tab.reload(way);
    }
    tab.rest(true);
    prepared = false;
    touched = false;
    spoiled = false;
  }

  /** Closes the tab. Whoever asks next gets a new one. */
  @Override
  public void close() {
    if (tab != null) {
      tab.close();
      tab = null;
    }
  }
}
