package org.curbcut.probes.rule.site;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.curbcut.browser.Script;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.page.Addresses;
import org.jspecify.annotations.Nullable;

/**
 * What a page has in common with the others of its site.
 *
 * @param document what tells the page from the others
 * @param origin null for a file
 * @param language its primary subtag; empty if it names none
 * @param heading its main heading; empty if it has none
 * @param words the first distinct words of its content
 * @param search whether it has a search field whose words the browser sends to an address
 * @param fields whether it takes any input
 * @param contact whether its content is little more than a way to reach someone
 * @param whole whether {@code controls} holds all of its links and buttons
 * @param offers the telephone numbers, mail addresses and frames around its content
 */
record Outline(
    String document,
    @Nullable String origin,
    String title,
    String language,
    String heading,
    Set<String> words,
    boolean search,
    boolean fields,
    boolean contact,
    boolean whole,
    Element root,
    List<Control> controls,
    List<Control> offers) {
  static final Script SCRIPT = Script.of(Outline.class, "rule/site/outline");

  static Outline of(Tab tab) {
    tab.shareAccessibility();
    ObjectNode seen = (ObjectNode) tab.call(SCRIPT, "outline");
    Outline raw =
        Json.MAPPER.convertValue(seen.put("document", tab.snapshot().identity()), Outline.class);
    List<Control> controls = raw.controls.stream().map(control -> control.resolved(tab)).toList();
    return new Outline(
        raw.document,
        Addresses.origin(tab.url()),
        raw.title,
        raw.language,
        raw.heading,
        raw.words,
        raw.search,
        raw.fields,
        raw.contact,
        raw.whole,
        raw.root,
        controls,
        raw.offers);
  }

  boolean isInternal(String url) {
    return Addresses.origin(url).equals(requireNonNullElse(origin, Tab.ORIGIN));
  }

  /** The blocks of navigation in page order, each with one control for each of its known jobs. */
  List<Menu> menus() {
    Map<String, Map<String, Control>> byMenu = new LinkedHashMap<>();
    for (Control control : controls) {
      if (!control.menu().isEmpty() && !control.job().isEmpty()) {
        byMenu
            .computeIfAbsent(control.menu(), unused -> new LinkedHashMap<>())
            .putIfAbsent(control.job(), control);
      }
    }
    return byMenu.values().stream().map(Menu::new).toList();
  }

  /** For a message. A page's file name is never known here. */
  String quoted() {
    String name = heading.isEmpty() ? title : heading;
    return name.isEmpty() ? "an untitled page" : "the page “" + name + "”";
  }
}
