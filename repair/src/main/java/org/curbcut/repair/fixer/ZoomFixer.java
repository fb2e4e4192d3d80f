package org.curbcut.repair.fixer;

import java.util.List;
import java.util.regex.Pattern;

/** Lets a page be zoomed. */
final class ZoomFixer implements Fixer {
  private static final Pattern LOCK =
      Pattern.compile("(?i)[\\s,;]*(user-scalable|maximum-scale)\\s*=\\s*[^\\s,;]*");

  @Override
  public String name() {
    return "zoom";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    List<Fault> faults =
        marked.spots("meta-viewport|zoom-forbidden").stream()
            .flatMap(spot -> spot.faults().stream())
            .toList();
    return faults.isEmpty()
        ? List.of()
        : marked.subject("meta[name=viewport i]").stream()
            .map(
                meta ->
                    Proposal.setting(
                        new MarkedPage.Spot(meta, faults),
                        "content",
                        LOCK.matcher(meta.attribute("content"))
                            .replaceAll("")
                            .replaceAll("^[\\s,;]+", ""),
                        0.95,
                        "These settings forbade zooming."))
            .toList();
  }
}
