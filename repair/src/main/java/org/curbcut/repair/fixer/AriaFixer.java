package org.curbcut.repair.fixer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Corrects or removes ARIA that browsers cannot use. */
final class AriaFixer implements Fixer {
  private static final Pattern ATTRIBUTE = Pattern.compile("aria-[\\w-]+");
  private static final List<String> ROLES =
      List.of(
          ("alert article banner button checkbox combobox complementary contentinfo dialog heading"
               + " listbox listitem menuitem navigation option presentation progressbar region grid"
               + " group img link list main menu radio switch tab table tree search slider status"
               + " tablist tabpanel textbox toolbar tooltip")
              .split(" "));

  @Override
  public String name() {
    return "aria";
  }

  @Override
  public List<Proposal> propose(MarkedPage marked) {
    List<Proposal> proposals = new ArrayList<>();
    JsonNode known = marked.askPage("ariaAttributes");
    for (MarkedPage.Spot spot : marked.spots("aria-valid-attr")) {
      merged(spot, name -> respelled(spot, name, known)).ifPresent(proposals::add);
    }
    for (MarkedPage.Spot spot : marked.spots("aria-valid-attr-value")) {
      merged(spot, name -> revalued(spot, name)).ifPresent(proposals::add);
    }
    for (MarkedPage.Spot spot : marked.spots("aria-(allowed|prohibited|conditional)-attr")) {
      // A name or a state that is out of place may show that the role is what is missing.
      merged(
              spot,
              name ->
                  Proposal.setting(
                      spot,
                      name,
                      null,
                      name.matches("aria-(label.*|checked|pressed|expanded|selected)")
                          ? Proposal.GUESS
                          : 0.7,
                      "The element's role does not take this attribute."))
          .ifPresent(proposals::add);
    }
    for (MarkedPage.Spot spot : marked.spots("aria-roles")) {
      proposals.add(
          nearest(spot.subject().attribute("role").replace("image", "img"), ROLES.stream())
              .map(role -> Proposal.setting(spot, "role", role, 0.8, "The role was misspelled."))
              .orElseGet(
                  () ->
                      Proposal.setting(
                          spot,
                          "role",
                          null,
                          spot.subject().attributes().keySet().stream()
                                  .anyMatch(name -> name.startsWith("aria-"))
                              ? Proposal.GUESS
                              : 0.6,
                          "There is no such role, so browsers ignore it.")));
    }
    marked
        .spots("aria-hidden-body")
        .forEach(
            spot ->
                proposals.add(
                    Proposal.setting(spot, "aria-hidden", null, 0.9, "It hid the whole page.")));
    return proposals;
  }

  /**
   * One proposal for all the attributes that a rule names, since its finding goes only with the
   * last.
   */
  private static Optional<Proposal> merged(MarkedPage.Spot spot, Function<String, Proposal> mend) {
    return spot.faults().stream()
        .flatMap(fault -> ATTRIBUTE.matcher(fault.item().message()).results())
        .map(found -> found.group())
        .distinct()
        .filter(spot.subject().attributes()::containsKey)
        .map(mend)
        .reduce(
            (a, b) ->
                new Proposal(
                    a.subject(),
                    a.what() + ", " + b.what(),
                    a.oldValue() + ", " + b.oldValue(),
                    requireNonNullElse(a.newValue(), "(removed)")
                        + ", "
                        + requireNonNullElse(b.newValue(), "(removed)"),
                    a.reason() + " " + b.reason(),
                    Math.min(a.confidence(), b.confidence()),
                    Stream.concat(a.edits().stream(), b.edits().stream()).toList(),
                    a.targets(),
                    List.of()));
  }

  private static Proposal respelled(MarkedPage.Spot spot, String name, JsonNode known) {
    PageElement subject = spot.subject();
    String value = subject.attribute(name);
    return nearest(name, known.valueStream().map(JsonNode::asText))
        .filter(right -> !subject.attributes().containsKey(right))
        .map(
            right ->
                new Proposal(
                    subject,
                    "attribute name",
                    name,
                    right,
                    "The attribute was misspelled.",
                    0.85,
                    List.of(subject.setting(name, null), subject.setting(right, value)),
                    spot.faults(),
                    List.of()))
        .orElseGet(
            () ->
                Proposal.setting(
                    spot, name, null, 0.7, "There is no such attribute, so browsers ignore it."));
  }

  private static Proposal revalued(MarkedPage.Spot spot, String name) {
    String value = spot.subject().attribute(name).strip().toLowerCase(Locale.ROOT);
    boolean yes = value.matches("yes|on|1") || name.equals("aria-" + value);
    return yes || value.matches("no|off|0")
        ? Proposal.setting(spot, name, String.valueOf(yes), 0.8, "It takes true or false.")
        : Proposal.setting(
            spot,
            name,
            null,
            Proposal.GUESS,
            "Its value means nothing, and only the author knows the right one.");
  }

  private static Optional<String> nearest(String word, Stream<String> known) {
    LevenshteinDistance distance = new LevenshteinDistance(word.length() > 5 ? 2 : 1);
    return known
        .filter(each -> distance.apply(word, each) >= 0)
        .min(Comparator.comparing(each -> distance.apply(word, each)));
  }
}
