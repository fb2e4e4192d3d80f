package org.curbcut.probes.rule.site;

import java.util.List;
import org.curbcut.browser.Tab;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Element;

/**
 * What a page shows of its site when no other page is at hand.
 *
 * @param linked whether it links to another page of its site, or has a menu that scripts operate
 * @param menu the names of its menus' links to other pages of the site
 * @param search whether it has a search field
 * @param served whether the browser sends the words of a search to an address
 */
record Standing(Element root, boolean linked, List<String> menu, boolean search, boolean served) {
  static Standing of(Tab tab) {
    return Json.MAPPER.convertValue(tab.call(Outline.SCRIPT, "standing"), Standing.class);
  }

  String summary() {
    return linked
        ? "No other page of the site was given, so nothing was compared."
        : "The page was given alone and leads to no other page of a site, so it has no set of"
            + " pages to be compared with.";
  }
}
