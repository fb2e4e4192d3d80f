package org.curbcut.repair.fixer;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.curbcut.repair.source.Edit;

/** Lets an element keep focus, and shows that it has it. */
final class FocusFixer implements Fixer {
  private static final Pattern BLUR =
      Pattern.compile(
          "(?:if\\s*\\(\\s*this\\.blur\\s*\\)\\s*)?(?<![\\w.$])(?:(?:this|event\\.target)\\.)?blur\\(\\s*\\)\\s*;?");
  private static final String RING = "data-focus-ring";
  private static final Edit STYLE =
      Edit.Addition.style(
          "["
              + RING
              + "]:focus-visible { outline: 2px solid #000 !important; outline-offset: 0"
              + " !important; box-shadow: 0 0 0 4px #fff !important; }");

  @Override
  public String name() {
    return "focus";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    List<Proposal> proposals = new ArrayList<>();
    for (MarkedPage.Spot spot : marked.spots("focus-dropped|focus-removed|context-on-focus")) {
      String handler = spot.subject().attribute("onfocus");
      String rest = BLUR.matcher(handler).replaceAll("").strip();
      if (!rest.equals(handler.strip())) {
        proposals.add(
            Proposal.setting(
                spot,
                "onfocus",
                rest.matches("(javascript:)?;?") ? null : rest,
                0.95,
                "The handler threw focus away."));
      }
    }
    for (MarkedPage.Spot spot : marked.spots("focus-visible|focus-indicator-contrast")) {
      proposals.add(
          Proposal.setting(
                  spot,
                  RING,
                  "",
                  0.9,
                  "A style rule for this attribute draws a black and white ring while it has"
                      + " keyboard focus.")
              .and(STYLE));
    }
    return proposals;
  }
}
