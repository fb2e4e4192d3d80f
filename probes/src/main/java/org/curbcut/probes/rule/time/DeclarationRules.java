package org.curbcut.probes.rule.time;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.PageText.cut;
import static org.curbcut.probes.rule.time.TimeItems.item;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.curbcut.core.Texts;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.time.Declarations;
import org.curbcut.probes.rule.WordPattern;

/** Judges what the markup announces of limits, movement and flashes. */
final class DeclarationRules {
  private static final long TWENTY_HOURS = Duration.ofHours(20).toSeconds();
  private static final WordPattern STATED_LIMIT =
      WordPattern.of(
          "\\b(session|form|page|you|basket|cart|reservation"
              + "|booking)\\b[^.]{0,50}\\b(expires?|times? out|(logged"
              + "|signed) out)\\b[^.]{0,30}\\b\\d+ (sec|min)\\w*|\\byou have \\d+ (sec"
              + "|min)\\w* to");

  private DeclarationRules() {}

  /**
   * @param incomplete whether some of the page's scripts did not load
   */
  static List<Item> judge(Declarations declared, boolean incomplete) {
    List<Item> items = new ArrayList<>();
    if (declared.refresh() != null) {
      items.add(judge(declared.refresh()));
    }
    STATED_LIMIT
        .firstIn(declared.text())
        .ifPresent(
            stated ->
                items.add(
                    item(
                        CANDIDATE,
                        declared.body(),
                        "2.2.1",
                        "stated-limit",
                        "The page says \"%s\". A limit that the server keeps cannot be measured here."
                            .formatted(Texts.cut(stated, 120)))));
    if (incomplete) {
      for (Element element : declared.selfStarting()) {
        items.add(
            item(
                CANDIDATE,
                element,
                "2.2.2",
                "unloaded-motion",
                "This is marked to move by itself, but some of the page's scripts did not load."));
      }
    }
    for (Element element : declared.blinks()) {
      items.add(
          item(
              CANDIDATE,
              element,
              "2.2.2",
              "blink",
              "This asks to blink without end. Chromium ignores that, but a browser that obeys has"
                  + " no control to stop it."));
    }
    if (!declared.unloadedPictures().isEmpty()) {
      items.add(
          new Item(
              CANDIDATE,
              declared.unloadedPictures().get(0),
              List.of("2.2.2", "2.3.1"),
              "unloaded-picture",
              "These images did not load, and their format is often animated.",
              null,
              Map.of(
                  "crop",
                  false,
                  "images",
                  declared.unloadedPictures().stream()
                      .map(image -> Map.of("selector", image.selector()))
                      .toList()),
              null));
    }
    for (Declarations.EmbeddedPlayer player : declared.embeddedPlayers()) {
      items.add(
          new Item(
              CANDIDATE,
              player.element(),
              player.muted() ? List.of("2.2.2") : List.of("1.4.2", "2.2.2"),
              "embedded-autoplay",
              "This embedded player is set to start by itself. It did not load, so its controls are"
                  + " unknown.",
              null,
              Map.of(),
              null));
    }
    for (Declarations.DormantRule rule : declared.dormantRules()) {
      items.add(
          item(
              CANDIDATE,
              rule.element(),
              "2.3.1",
              "dormant-flash",
              "The style rule \"%s\" would flash over 3 times a second. It does not apply at rest, so its area was not measured."
                  .formatted(cut(rule.selector()))));
    }
    return items;
  }

  private static Item judge(Declarations.Refresh refresh) {
    String what =
        "The page "
            + (refresh.redirects() ? "redirects" : "reloads")
            + " after "
            + refresh.seconds()
            + " seconds";
    return refresh.seconds() == 0 || refresh.seconds() > TWENTY_HOURS
        ? item(
            PASS,
            refresh.element(),
            "2.2.1",
            "meta-refresh",
            what + ", which is at once or over 20 hours.")
        : item(
                VIOLATION,
                refresh.element(),
                "2.2.1",
                "meta-refresh",
                what + ", and a user cannot stop that.")
            .withFacts(Map.of("seconds", refresh.seconds()));
  }
}
