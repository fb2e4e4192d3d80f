package org.curbcut.probes.rule;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.curbcut.browser.Incident;
import org.curbcut.browser.Script;
import org.curbcut.browser.ScriptException;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.page.Snapshot;

/** Reads the saved pages that links lead to. */
public final class Destinations {
  private static final Script GIST = Script.of(Destinations.class, "rule/gist");
  private static final String ASKED = "follow";
  private static final int MOST_LOADS = 6;
  private static final int LETTERS = 700;

  private final Tab tab;
  private final Map<String, Object> read = new HashMap<>();
  private int loads;

  private Destinations(Tab tab) {
    this.tab = tab;
  }

  /** The title, first headings and first text that a visitor meets on arriving at an address. */
  public static Map<String, Object> gist(Tab arrived, String url, int letters) {
    String fragment = url.contains("#") ? url.substring(url.indexOf('#') + 1) : "";
    Map<String, Object> facts = new LinkedHashMap<>();
    arrived
        .call(GIST, "gist", fragment, letters)
        .properties()
        .forEach(fact -> facts.put(fact.getKey(), fact.getValue()));
    return facts;
  }

  /**
   * Takes the addresses in each item's fact {@code follow}, and gives candidates what is there as
   * {@code leads_to}.
   */
  public static Observation add(Tab tab, Observation seen) {
    Destinations destinations = new Destinations(tab);
    return seen.withItems(seen.items().stream().map(destinations::add).toList());
  }

  private Item add(Item item) {
    if (!(item.facts().get(ASKED) instanceof JsonNode urls)) {
      return item;
    }
    Map<String, Object> facts = new LinkedHashMap<>(item.facts());
    facts.remove(ASKED);
    if (item.kind() == Item.Kind.CANDIDATE && !urls.isEmpty()) {
      facts.put(
          "leads_to",
          urls.valueStream().map(url -> read.computeIfAbsent(url.asText(), this::read)).toList());
    }
    return item.withFacts(facts);
  }

  private Object read(String url) {
    Optional<Snapshot> target = tab.linked(url);
    if (target.isEmpty()) {
      return "Not a saved page.";
    }
    if (++loads > MOST_LOADS) {
      return "Not read. Use preview_link.";
    }
    try (Tab other = tab.beside(target.get())) {
      Map<String, Object> facts = gist(other, url, LETTERS);
      other.takeIncidents().stream()
          .filter(incident -> incident.kind() == Incident.Kind.NAVIGATION)
          .findFirst()
          .ifPresent(redirect -> facts.put("redirects_to", redirect.detail()));
      return facts;
    } catch (ScriptException e) {
      return "Could not be read.";
    }
  }
}
