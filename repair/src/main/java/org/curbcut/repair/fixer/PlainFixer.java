package org.curbcut.repair.fixer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.repair.source.Edit;

/** Offers shorter sentences. A long one is no defect, so these are enhancements. */
final class PlainFixer implements Fixer {
  private static final int LONG = 30;
  private static final int SHORT = 6;
  private static final String SUBJECT = "(?:I|you|he|she|it|we|they|there|this)\\b";
  private static final Pattern JOINT =
      Pattern.compile(
          "; (?=" + SUBJECT + ")|[,;] (?=(?:and|but|so|yet) " + SUBJECT + ")|[,;] (?=but the\\b)");

  /** A condition may govern every clause after it. */
  private static final Pattern DEPENDENT =
      Pattern.compile("(If|Unless|When|Although|Because|While)\\b");

  private final TextWriter writer;

  PlainFixer(TextWriter writer) {
    this.writer = writer;
  }

  @Override
  public String name() {
    return "plain-language";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    List<Proposal> proposals = new ArrayList<>();
    String language = marked.language();
    for (JsonNode paragraph : marked.askPage("plainParagraphs")) {
      String text = paragraph.path("text").asText();
      if (sentences(text).anyMatch(sentence -> words(sentence) > LONG)) {
        rewritten(text, language)
            .or(
                () ->
                    Optional.of(
                            new ProposedText(
                                split(text),
                                0.6,
                                "A sentence of over "
                                    + LONG
                                    + " words is split between its clauses."))
                        .filter(any -> language.equals("en")))
            .filter(wording -> !wording.text().equals(text))
            .flatMap(
                wording ->
                    marked
                        .subject(paragraph.path("selector").asText())
                        .map(
                            subject ->
                                new Proposal(
                                    subject,
                                    "text",
                                    text,
                                    wording.text(),
                                    wording.reason(),
                                    wording.confidence(),
                                    List.of(new Edit.Text(subject.mark(), wording.text())),
                                    List.of(),
                                    List.of())))
            .ifPresent(proposals::add);
      }
    }
    return proposals;
  }

  private Optional<ProposedText> rewritten(String text, String language) {
    return (writer.enhances()
            ? writer.ask("rewrite", Map.of("text", text, "language", language), List.of())
            : Optional.<JsonNode>empty())
        .filter(answer -> !TextWriter.text(answer).isEmpty())
        .map(
            answer -> {
              String plain = TextWriter.text(answer);
              return numbers(plain).equals(numbers(text))
                      && plain.length() > text.length() / 2
                      && plain.length() < 2 * text.length()
                  ? new ProposedText(
                      plain,
                      TextWriter.confidence(answer),
                      "A model rewrote it in shorter sentences.")
                  : new ProposedText(
                      plain,
                      Proposal.GUESS,
                      "A model rewrote it, but changed its numbers or its length a lot.");
            });
  }

  /** English text, with long sentences split only where a whole clause follows. */
  static String split(String text) {
    return sentences(text).map(PlainFixer::splitSentence).collect(Collectors.joining(" "));
  }

  private static String splitSentence(String sentence) {
    if (words(sentence) <= LONG
        || sentence.matches(".*[\"“(].*")
        || DEPENDENT.matcher(sentence).lookingAt()) {
      return sentence;
    }
    return JOINT
        .matcher(sentence)
        .results()
        .filter(
            joint ->
                words(sentence.substring(0, joint.start())) >= SHORT
                    && words(sentence.substring(joint.end())) >= SHORT)
        .min(Comparator.comparing(joint -> Math.abs(joint.start() - sentence.length() / 2)))
        .map(
            joint ->
                splitSentence(sentence.substring(0, joint.start()) + ".")
                    + " "
                    + splitSentence(
                        Character.toUpperCase(sentence.charAt(joint.end()))
                            + sentence.substring(joint.end() + 1)))
        .orElse(sentence);
  }

  private static Stream<String> sentences(String text) {
    return Stream.of(text.split("(?<=[.!?]) ", -1));
  }

  private static int words(String text) {
    return text.split(" ", -1).length;
  }

  private static Set<String> numbers(String text) {
    return Pattern.compile("\\d+([.,:]\\d+)*")
        .matcher(text)
        .results()
        .map(found -> found.group())
        .collect(Collectors.toSet());
  }
}
