package org.curbcut.probes.rule;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.curbcut.browser.Incident;
import org.curbcut.browser.Modal;
import org.curbcut.browser.Script;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One load of a page, which adds to each probe's output its crops and what the page lacked. */
public final class Visit implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Visit.class);
  private static final int MAX_CROPS = 60;

  /** The criteria whose candidates are judged by what stands around them. */
  private static final Set<String> BY_SETTING =
      Set.of("1.3.1", "1.3.3", "1.4.1", "2.4.1", "2.4.3", "2.4.4", "2.4.6", "3.3.2");

  private static final Script SHELL = Script.of(Visit.class, "rule/shell");

  private final Tab tab;
  private final List<Incident> atLoad;
  private final Map<String, Integer> missing;
  private final @Nullable String unseen;
  private final @Nullable String modal;

  /** Takes over a tab that has just loaded. */
  public Visit(Tab tab) {
    this.tab = tab;
    try {
      this.atLoad = tab.takeIncidents();
      this.missing = tab.missingFiles();
      this.unseen = unseenContent(tab, atLoad, missing);
      this.modal = Modal.open(tab).orElse(null);
    } catch (RuntimeException e) {
      tab.close();
      throw e;
    }
  }

  public Optional<Observation> glance(Probe probe) {
    return probe.glance(tab).map(this::complete);
  }

  public Observation run(Probe probe) {
    return complete(probe.run(tab));
  }

  /** Whether a modal dialog was open when the page had loaded. */
  public boolean hasModal() {
    return modal != null;
  }

  /** The observation less its items about the page behind the modal dialog. */
  public Observation withinModal(Observation seen) {
    List<String> all = seen.items().stream().map(item -> item.element().selector()).toList();
    Set<String> behind = modal == null ? Set.of() : Modal.outside(tab, modal, all);
    return seen.withItems(
        seen.items().stream().filter(i -> !behind.contains(i.element().selector())).toList());
  }

  private Observation complete(Observation seen) {
    List<String> uncropped =
        seen.items().stream()
            .filter(Visit::needsCrop)
            .sorted(Comparator.comparing(Item::kind))
            .map(item -> item.element().selector())
            .distinct()
            .limit(MAX_CROPS)
            .toList();
    Set<String> inSetting =
        seen.items(Item.Kind.CANDIDATE).stream()
            .filter(item -> item.criteria().stream().anyMatch(BY_SETTING::contains))
            .map(item -> item.element().selector())
            .collect(Collectors.toSet());
    Map<String, String> crops = crops(uncropped, inSetting);
    List<Item> items =
        seen.items().stream()
            .map(i -> needsCrop(i) ? i.withScreenshot(crops.get(i.element().selector())) : i)
            .toList();
    return Caveats.untested(
        Caveats.add(
            (unseen == null ? seen : seen.withGap(unseen)).withItems(items), atLoad, missing),
        tab.untested());
  }

  /** Why what has loaded is not what a visitor would meet; null if it is. */
  private static @Nullable String unseenContent(
      Tab tab, List<Incident> atLoad, Map<String, Integer> missing) {
    if (atLoad.stream().anyMatch(incident -> incident.kind() == Incident.Kind.NAVIGATION)) {
      return "The page redirects as it loads, and where it leads was not inspected.";
    }
    return missing.containsKey("script") && tab.call(SHELL, "isBlank").asBoolean()
        ? "The page is blank and some of its scripts did not load, so its content was never seen."
        : tab.unloaded().orElse(null);
  }

  private Map<String, String> crops(List<String> selectors, Set<String> inSetting) {
    try {
      return selectors.isEmpty() ? Map.of() : tab.camera().crops(selectors, inSetting);
    } catch (ScriptException e) {
      LOG.warn("The page changed while it was being photographed; its findings have no crops", e);
      return Map.of();
    }
  }

  private static boolean needsCrop(Item item) {
    return item.screenshot() == null
        && (item.kind() == Item.Kind.VIOLATION || item.kind() == Item.Kind.CANDIDATE);
  }

  @Override
  public void close() {
    tab.close();
  }
}
