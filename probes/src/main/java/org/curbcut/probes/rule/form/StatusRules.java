package org.curbcut.probes.rule.form;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;
import static org.curbcut.probes.rule.form.Findings.quote;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.form.FormAction;
import org.curbcut.probes.record.form.FormEffect;
import org.curbcut.probes.record.form.FormMessage;
import org.curbcut.probes.record.form.FormMessage.Region;
import org.curbcut.probes.rule.WordPattern;

/** 4.1.3: whether text that reports on an action reaches someone who cannot see it appear. */
final class StatusRules {
  private static final WordPattern OUTCOME =
      WordPattern.of(
          "\\b(added|removed|updated|copied|applied|uploaded|cleared"
              + "|cancell?ed|archived|moved|done|completed?|failed|unable"
              + "|could ?n.t|could not|(load|sav|send|search|upload|process|updat"
              + "|submitt|check)ing|please wait|in stock|unavailable|available"
              + "|strength|remaining)\\b");
  private static final WordPattern COUNT =
      WordPattern.of(
          "\\b(\\d+|no)\\b.{0,25}\\b(results?|match(es)?|found|items?|products?"
              + "|left|shown)\\b|\\b(showing|found|results?)\\b.{0,12}\\d|\\bnothing\\b"
              + "|\\bno \\w+ (found|match)|\\d ?%");
  private static final WordPattern BASKET = WordPattern.of("\\b(cart|basket|bag|wishlist)\\b");
  private static final WordPattern NOTICE =
      WordPattern.of(
          "toast|snack|status|notif|success|flash|feedback|alert|notice|msg" + "|message");
  private static final WordPattern BROWSING =
      WordPattern.of(
          "\\b(next|prev(ious)?|slide|menu|close|toggle|show|hide|more|less"
              + "|play|pause|back|continue)\\b");
  private static final WordPattern NUMBER = WordPattern.of("^\\W*\\d+\\W*$");
  private static final WordPattern RESULTS = WordPattern.of("result|match|found|showing");

  /** More new text than this is content, such as a panel or a list of results. */
  private static final int LONGEST_NOTICE = 300;

  private final Findings found;
  private final FormAction action;
  private final FormEffect effect;

  StatusRules(Findings found, FormAction action) {
    this.found = found;
    this.action = action;
    this.effect = action.effect();
  }

  void check() {
    if (effect.hasLeft() || effect.route() != null || effect.dialog()) {
      return;
    }
    List<FormMessage> announced =
        effect.messages().stream().filter(m -> m.region() == Region.READY).toList();
    announced.forEach(message -> say(PASS, message, " in a live region."));
    List<FormMessage> shown =
        effect.messages().stream()
            .filter(m -> m.visible() && m.region() != Region.READY && !m.inPopup())
            .filter(m -> m.written() || !action.discloses())
            .toList();
    boolean little = shown.stream().mapToInt(m -> m.text().length()).sum() <= LONGEST_NOTICE;
    List<FormMessage> statuses = shown.stream().filter(m -> reportsStatus(m, little)).toList();
    if (effect.focus() != null || !effect.alerts().isEmpty()) {
      statuses.forEach(message -> say(PASS, message, ", and focus moved."));
    } else if (!announced.isEmpty()) {
      checkCovered(announced, statuses);
    } else if (!statuses.isEmpty()) {
      statuses.forEach(this::checkUnannounced);
    } else if (!action.discloses()) {
      checkDoubtful(shown, little);
    }
  }

  /**
   * @param little whether little else appeared with it
   */
  private static boolean reportsStatus(FormMessage message, boolean little) {
    String text = message.text();
    boolean written = message.written();
    if (text.length() > 200) {
      return false;
    }
    if (NUMBER.isIn(text)) {
      return COUNT.isIn(message.line())
          || BASKET.isIn(message.line() + message.markupNames().replaceAll("[-_]", " "));
    }
    if (written && COUNT.isIn(text) && text.length() < 80 && (little || RESULTS.isIn(text))) {
      return true;
    }
    boolean worded = OUTCOME.isIn(text) || message.success() || message.error();
    return (little && (worded || (written && BASKET.isIn(text))))
        || (NOTICE.isIn(message.markupNames()) && (worded || (little && written)));
  }

  /** A hidden announcer speaks for what is shown; a visible message speaks only for itself. */
  private void checkCovered(List<FormMessage> announced, List<FormMessage> statuses) {
    if (announced.stream().allMatch(FormMessage::visible)) {
      List<String> heard = announced.stream().flatMap(m -> m.terms().stream()).toList();
      statuses.stream()
          .filter(
              m -> m.text().length() > 12 && !m.error() && Collections.disjoint(m.terms(), heard))
          .findFirst()
          .ifPresent(
              own ->
                  say(
                      CANDIDATE,
                      own,
                      " outside any live region. Judge whether the message that was announced"
                          + " covers it."));
    }
  }

  private void checkUnannounced(FormMessage message) {
    if (message.inControl()) {
      say(
          CANDIDATE,
          message,
          " on the control itself. Judge whether that is a status or only its new name.");
    } else if (message.region() == Region.UNCOVERED) {
      say(
          CANDIDATE,
          message,
          " in a live region that was not rendered until then, which screen readers may miss.");
    } else if (message.region() == Region.INSERTED) {
      say(
          VIOLATION,
          message,
          " in a live region that was inserted with it, so there was no change in the region to"
              + " announce.");
    } else if (action.field()
        && (message.error() || (!message.written() && !COUNT.isIn(message.text())))) {
      say(
          CANDIDATE,
          message,
          " outside any live region. Judge whether it is a status or advice on the field.");
    } else {
      say(
          VIOLATION,
          message,
          ". It is in no live region and focus did not move, so a screen reader says nothing.");
    }
  }

  private void checkDoubtful(List<FormMessage> shown, boolean little) {
    if (effect.progress() != null && !effect.progressLive() && !action.forward()) {
      found.add(
          CANDIDATE,
          effect.progress(),
          "4.1.3",
          "progress",
          deed()
              + " showed or moved a progress indicator, and no live region spoke. Judge whether it"
              + " reports a wait or a result.");
    }
    if (little && shown.size() <= 4 && !BROWSING.isIn(action.caption())) {
      shown.stream()
          .filter(m -> m.written() || !found.isEnglish() || NOTICE.isIn(m.markupNames()))
          .filter(m -> !m.inControl())
          .findFirst()
          .ifPresent(
              unread ->
                  say(
                      CANDIDATE,
                      unread,
                      " outside any live region. Judge whether it reports a result or is"
                          + " content."));
    }
  }

  private String deed() {
    return switch (action.kind()) {
      case PRESS -> "Pressing " + quote(action.name());
      case CHANGE -> "Changing " + quote(action.name());
      case SUBMIT -> "Submitting the form";
    };
  }

  private void say(Item.Kind kind, FormMessage message, String verdict) {
    found.add(
        kind,
        message.element(),
        List.of("4.1.3"),
        "status-message",
        deed() + " brought up " + quote(message.line()) + verdict,
        Map.of("control", action.caption()));
  }
}
