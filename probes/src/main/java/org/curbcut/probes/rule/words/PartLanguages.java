package org.curbcut.probes.rule.words;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.curbcut.core.evidence.Element;
import org.curbcut.core.evidence.Impact;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.rule.words.Detector.Claim;
import org.curbcut.probes.rule.words.Detector.Mismatch;

/**
 * 3.1.2: each passage, against the language that it inherits.
 *
 * @param page the language of text that no part marks
 */
record PartLanguages(Detector detector, Claim page, Element root) {
  private static final int MAX_QUOTE = 120;

  /** Of each kind. More would add nothing to the answer, and each costs a call to the browser. */
  private static final int MAX_ITEMS = 40;

  /** {@code readsAs} is the language of the whole passage, where that is known. */
  private record Finding(
      Item.Kind kind, Passage passage, String check, String message, String readsAs) {}

  private record Foreign(String text, Mismatch mismatch) {}

  List<Item> judge(List<Passage> passages) {
    List<Finding> findings = passages.stream().flatMap(p -> judge(p).stream()).toList();
    List<Item> items = new ArrayList<>();
    for (Item.Kind kind : List.of(Item.Kind.VIOLATION, Item.Kind.CANDIDATE, Item.Kind.PASS)) {
      findings.stream()
          .filter(finding -> finding.kind() == kind)
          .limit(kind == Item.Kind.PASS ? 5 : MAX_ITEMS)
          .forEach(finding -> items.add(item(finding)));
    }
    if (!canCheck(page) && passages.stream().anyMatch(p -> p.mark().isEmpty())) {
      String message =
          "The detector does not know the page's language. Look for passages in another.";
      items.add(item(Item.Kind.CANDIDATE, root, "unknown-language", message, Map.of()));
    }
    return items;
  }

  private Optional<Finding> judge(Passage passage) {
    String mark = passage.mark();
    if (!mark.isEmpty() && !Languages.isValid(mark)) {
      return finding(
          Item.Kind.VIOLATION,
          passage,
          "invalid-language",
          "The text \"%s\" has lang=\"%s\", which does not start with a registered language code."
              .formatted(quote(passage.text()), mark));
    }
    if (passage.languageName()) {
      return finding(
          Item.Kind.CANDIDATE,
          passage,
          "language-name",
          "\"%s\" names a language in that language, and is not marked with it. Judge whether"
                  .formatted(passage.text())
              + " its speakers need to recognise it, as in a language switcher.");
    }
    String language = Languages.primary(mark);
    Claim claim =
        mark.isEmpty() ? page : new Claim(language, Languages.scripts(language, passage.script()));
    Optional<Foreign> foreign = foreignIn(passage, claim);
    if (foreign.isPresent()) {
      return report(passage, foreign.get(), claim);
    }
    if (mark.isEmpty()) {
      return Optional.empty();
    }
    String marked = "\"%s\" is marked as %s".formatted(quote(passage.text()), Languages.name(mark));
    return canCheck(claim) || passage.wording().size() < 4
        ? finding(Item.Kind.PASS, passage, "part-language", marked + ", and may well be in it.")
        : finding(
            Item.Kind.CANDIDATE,
            passage,
            "unknown-language",
            marked + ", which the detector does not know. Judge whether that is right.");
  }

  /** The passage as a whole, or else the sentence of it, that is most surely foreign. */
  private Optional<Foreign> foreignIn(Passage passage, Claim claim) {
    Stream<Passage.Sentence> whole =
        passage.sentences().size() > 1
            ? Stream.of(new Passage.Sentence(passage.text(), passage.wording()))
            : Stream.empty();
    return Stream.concat(passage.sentences().stream(), whole)
        .flatMap(
            s -> detector.check(s.wording(), claim).map(m -> new Foreign(s.text(), m)).stream())
        .max(
            Comparator.comparing((Foreign found) -> found.mismatch().plain())
                .thenComparing(found -> found.mismatch().weight()));
  }

  private Optional<Finding> report(Passage passage, Foreign foreign, Claim claim) {
    Mismatch mismatch = foreign.mismatch();
    boolean marked = !passage.mark().isEmpty();
    String message =
        "The text \"%s\" %s, but %s."
            .formatted(
                quote(foreign.text()),
                mismatch.looksLike(),
                marked
                    ? "it is marked lang=\"%s\"".formatted(passage.mark())
                    : "no lang attribute sets it apart from the rest of the page");
    // A mark says that the words are in some language, so they are no name or loanword; and the
    // page's own language was the likeliest rival before any were weighed.
    boolean plain =
        mismatch.plain()
            || (marked
                && claim.scripts().contains(mismatch.script())
                && mismatch.language().equals(page.language()));
    return plain
        ? Optional.of(
            new Finding(
                Item.Kind.VIOLATION,
                passage,
                "part-language",
                message,
                isAllIn(passage, mismatch, claim) ? mismatch.language() : ""))
        : finding(
            Item.Kind.CANDIDATE,
            passage,
            "part-language",
            message + " Judge its language, and whether it is a name, a term or a loanword.");
  }

  private boolean isAllIn(Passage passage, Mismatch mismatch, Claim claim) {
    return passage.sentences().stream()
        .allMatch(
            sentence ->
                detector
                    .check(sentence.wording(), claim)
                    .filter(
                        own ->
                            own.language().equals(mismatch.language())
                                && 2 * own.words() > sentence.wording().size())
                    .isPresent());
  }

  /** Whether spelling or script can show that text is not in the language. */
  private static boolean canCheck(Claim claim) {
    return Spelling.knows(claim.language())
        || claim.scripts().stream().allMatch(script -> Languages.writtenIn(script).isEmpty());
  }

  private static Optional<Finding> finding(
      Item.Kind kind, Passage passage, String check, String message) {
    return Optional.of(new Finding(kind, passage, check, message, ""));
  }

  private static Item item(Finding finding) {
    Passage passage = finding.passage();
    Map<String, Object> facts =
        finding.readsAs().isEmpty()
            ? Map.of("lang", passage.mark())
            : Map.of("lang", passage.mark(), "reads_as", finding.readsAs(), "sure", true);
    return item(finding.kind(), passage.element(), finding.check(), finding.message(), facts);
  }

  private static Item item(
      Item.Kind kind, Element element, String check, String message, Map<String, Object> facts) {
    Impact impact = kind == Item.Kind.VIOLATION ? Impact.MODERATE : null;
    return new Item(kind, element, List.of("3.1.2"), check, message, impact, facts, null);
  }

  private static String quote(String text) {
    return text.codePointCount(0, text.length()) > MAX_QUOTE
        ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTE)) + "…"
        : text;
  }
}
