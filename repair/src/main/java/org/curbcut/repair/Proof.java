package org.curbcut.repair;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.curbcut.browser.InspectionException;
import org.curbcut.core.repair.Choice;
import org.curbcut.core.row.Failure;
import org.curbcut.repair.fixer.Fault;
import org.curbcut.repair.source.Edit;

/**
 * Rolls fixes back until what is left removes its findings, adds none, and keeps the page's look.
 */
final class Proof {
  /**
   * Loads and partial audits that may go into finding single culprits. After that, a fixer's
   * proposals fall together.
   */
  private static final int MAX_TRIALS = 120;

  private static final int MAX_AUDITS = 12;

  private final Workshop workshop;
  private final Docket docket;
  private final Audit before;
  private final Function<List<Fault>, List<Docket.Entry>> fixers;
  private final Look original;
  private final Set<Look.Difference> restless;
  private final List<Docket.Entry> followUps = new ArrayList<>();
  private int trials;

  /**
   * {@code fixers} proposes for faults, since a fix can bare one that was hidden behind another.
   */
  Proof(
      Workshop workshop,
      Docket docket,
      Audit before,
      Function<List<Fault>, List<Docket.Entry>> fixers) {
    this.workshop = workshop;
    this.docket = docket;
    this.before = before;
    this.fixers = fixers;
    this.original = workshop.view(List.of(), Look::of);
    // A clock or a carousel differs between two loads, and so proves nothing.
    this.restless = Set.copyOf(workshop.view(List.of(), Look::of).from(original));
  }

  /** Returns the audit of the page with the fixes that are left. */
  Audit run() {
    for (int round = 0; round < MAX_AUDITS; round++) {
      keepLook();
      if (docket.applied().isEmpty()) {
        return before;
      }
      Audit after = audit(docket.applied(), workshop.criteria());
      if (!dropUseless(after) && !answerNew(after)) {
        return after;
      }
    }
    docket
        .applied()
        .forEach(entry -> rollBack(entry, "No set of fixes passed in " + MAX_AUDITS + " audits."));
    return before;
  }

  private void keepLook() {
    while (true) {
      docket.reconsider();
      Optional<String> change = lookChange(docket.applied());
      if (change.isEmpty()) {
        return;
      }
      blame(docket.applied(), this::lookChange, change.get());
    }
  }

  /** New words move what follows them, so the layout is checked without them. */
  private Optional<String> lookChange(List<Docket.Entry> fixes) {
    List<Docket.Entry> still = fixes.stream().filter(entry -> !rewords(entry)).toList();
    try {
      return unmeant(still, true)
          .or(() -> still.size() == fixes.size() ? Optional.empty() : unmeant(fixes, false));
    } catch (InspectionException e) {
      if (e.failure() != Failure.PAGE) {
        throw e;
      }
      return Optional.of("The page then fails: " + e.getMessage());
    }
  }

  private static boolean rewords(Docket.Entry entry) {
    return entry.proposal.isEnhancement()
        && entry.proposal.edits().stream().anyMatch(Edit.Text.class::isInstance);
  }

  private Optional<String> unmeant(List<Docket.Entry> fixes, boolean layout) {
    List<Edit> edits = Docket.edits(fixes);
    return edits.isEmpty()
        ? Optional.empty()
        : workshop.view(edits, Look::of).from(original).stream()
            .filter(difference -> !restless.contains(difference))
            .filter(
                difference ->
                    switch (difference.facet()) {
                      case BOX -> layout;
                      case FONT -> true;
                      case TEXT ->
                          edits.stream()
                              .noneMatch(
                                  edit ->
                                      edit instanceof Edit.Text
                                          && edit.mark() == difference.mark());
                      case COLOUR ->
                          edits.stream()
                              .noneMatch(
                                  edit ->
                                      edit instanceof Edit.Attribute set
                                          && set.name().equals(Edit.COLOUR)
                                          && workshop
                                              .source()
                                              .contains(edit.mark(), difference.mark()));
                    })
            .findFirst()
            .map(difference -> difference.words(workshop.source()));
  }

  private boolean dropUseless(Audit after) {
    Set<List<Object>> standing = after.keys();
    int tried = docket.applied().size();
    for (Docket.Entry entry : docket.applied()) {
      entry.proposal.targets().stream()
          .filter(fault -> standing.contains(fault.key()))
          .findFirst()
          .ifPresent(
              fault ->
                  rollBack(
                      entry,
                      "Its finding under "
                          + fault.criterion()
                          + " remained: "
                          + fault.item().message()));
    }
    return docket.applied().size() < tried;
  }

  /** Mends what is new, or else rolls back its cause. False if nothing is new. */
  private boolean answerNew(Audit after) {
    List<Fault> added = after.since(before);
    List<Docket.Entry> more =
        added.isEmpty()
            ? List.of()
            : docket.hear(
                fixers.apply(added).stream()
                    .filter(entry -> !entry.proposal.isEnhancement())
                    .toList());
    if (!more.isEmpty()) {
      followUps.addAll(more);
      return true;
    }
    Set<String> criteria = new LinkedHashSet<>();
    after.brokenSince(before).ifPresent(criteria::add);
    added.forEach(fault -> criteria.add(fault.criterion()));
    if (criteria.isEmpty()) {
      return false;
    }
    // They may have been needed only by what is now rolled back.
    List<Docket.Entry> spare =
        followUps.stream().filter(entry -> entry.outcome == Choice.Outcome.APPLIED).toList();
    Set<List<Object>> mendable =
        spare.stream()
            .flatMap(entry -> entry.proposal.targets().stream())
            .map(Fault::key)
            .collect(Collectors.toSet());
    for (String criterion : criteria) {
      Function<List<Docket.Entry>, Optional<String>> test =
          fixes -> harm(audit(fixes, List.of(criterion)), mendable);
      for (Optional<String> harm = test.apply(docket.applied());
          harm.isPresent() && !docket.applied().isEmpty();
          harm = test.apply(docket.applied())) {
        blame(docket.applied(), test, harm.get());
      }
    }
    docket.forget(spare.stream().filter(entry -> entry.outcome == Choice.Outcome.APPLIED).toList());
    followUps.clear();
    return true;
  }

  private Optional<String> harm(Audit audit, Set<List<Object>> mendable) {
    return audit
        .brokenSince(before)
        .map(
            criterion ->
                "The page could then not be audited under "
                    + criterion
                    + ": "
                    + audit.row(criterion).verdict().summary())
        .or(
            () ->
                audit.since(before).stream()
                    .filter(fault -> !mendable.contains(fault.key()))
                    .findFirst()
                    .map(
                        fault ->
                            "It added a finding under "
                                + fault.criterion()
                                + ": "
                                + fault.item().message()));
  }

  /**
   * Halves the list to find the first fix with which the harm appears. All of them together do it.
   */
  private void blame(
      List<Docket.Entry> fixes, Function<List<Docket.Entry>, Optional<String>> test, String ofAll) {
    int harmless = 0;
    int harmful = fixes.size();
    String harm = ofAll;
    while (harmful - harmless > 1) {
      int middle = (harmless + harmful) / 2;
      Optional<String> seen = test.apply(fixes.subList(0, middle));
      trials++;
      if (seen.isPresent()) {
        harmful = middle;
        harm = seen.get();
      } else {
        harmless = middle;
      }
    }
    Docket.Entry culprit = fixes.get(harmful - 1);
    if (trials > MAX_TRIALS) {
      fixes.stream()
          .filter(entry -> entry.fixer.equals(culprit.fixer))
          .forEach(
              entry ->
                  rollBack(
                      entry,
                      "Too many of this fixer's proposals failed the proof to try them one by"
                          + " one."));
    }
    rollBack(culprit, harm);
  }

  private Audit audit(List<Docket.Entry> fixes, List<String> criteria) {
    return workshop.audit(Docket.edits(fixes), criteria);
  }

  private static void rollBack(Docket.Entry entry, String why) {
    entry.settle(Choice.Outcome.ROLLED_BACK, why);
  }
}
