package org.curbcut.probes.rule;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Collections;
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
  private static final int MOST_FOLLOWED = 6;
  private static final int LETTERS = 700;

  /** The pages of a site link to the same few. A snapshot names all that a gist depends on. */
  private static final Cache<Place, Map<String, Object>> GISTS =
      Caffeine.newBuilder().maximumSize(2000).expireAfterAccess(Duration.ofMinutes(10)).build();

  private record Place(Snapshot page, String ending) {}

  private final Tab tab;
  private final Map<String, Object> read = new HashMap<>();
  private int followed;

  private Destinations(Tab tab) {
    this.tab = tab;
  }

  /** The title, first headings and first text that a visitor meets on arriving at an address. */
  public static Map<String, Object> gist(Tab arrived, String url, int letters) {
    Map<String, Object> facts = new LinkedHashMap<>();
    arrived
        .call(GIST, "gist", fragmentOf(url), letters)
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
    // What is remembered counts too, so that the output does not depend on the order of pages.
    if (++followed > MOST_FOLLOWED) {
      return "Not read. Use preview_link.";
    }
    try {
      String ending = url.replaceFirst("^[^?#]*", "");
      if (target.get().equals(tab.snapshot())
          && (!ending.startsWith("?") || target.get().address() != null)) {
        return gist(tab, url, LETTERS);
      }
      Place place = new Place(target.get(), ending);
      Map<String, Object> facts = GISTS.getIfPresent(place);
      if (facts == null) {
        facts = load(target.get(), url);
        GISTS.put(place, facts);
      }
      return facts;
    } catch (ScriptException e) {
      return "Could not be read.";
    }
  }

  private Map<String, Object> load(Snapshot target, String url) {
    try (Tab other = tab.beside(target, url)) {
      Map<String, Object> facts = gist(other, url, LETTERS);
      other.takeIncidents().stream()
          .filter(incident -> incident.kind() == Incident.Kind.NAVIGATION)
          .findFirst()
          .ifPresent(redirect -> facts.put("redirects_to", redirect.detail()));
      return Collections.unmodifiableMap(facts);
    }
  }

  private static String fragmentOf(String url) {
    return url.contains("#") ? url.substring(url.indexOf('#') + 1) : "";
  }
}
