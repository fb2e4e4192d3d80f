package org.curbcut.probes.rule.words;

import java.util.List;
import org.curbcut.browser.Script;
import org.curbcut.core.evidence.PageState.Variant;
import org.curbcut.probes.record.Content;
import org.curbcut.probes.rule.Probe;
import org.curbcut.probes.rule.Reach;
import org.curbcut.probes.rule.ScriptProbe;

/** The probes of wording and language. */
public final class WordProbes {
  private WordProbes() {}

  public static List<Probe> all() {
    return List.of(
        new LanguageProbe(),
        new ScriptProbe(
            "probe_headings",
            "Lists headings and labels with their context, and finds those that are empty,"
                + " placeholders, indistinguishable or at odds with their field.",
            "headings and labels",
            Script.of(WordProbes.class, "rule/words/headings-and-labels"),
            Reach.states(Content.HEADING, Content.FIELD).readingWords()),
        new ScriptProbe(
            "probe_links",
            "Lists links with their names, destinations and programmatic context. Reports those"
                + " with no name, a name that says nothing, or one name for different places.",
            "the names, destinations and context of links",
            Script.of(WordProbes.class, "rule/words/links"),
            Reach.states(Content.LINK).readingWords().in(Variant.NARROW)),
        new ScriptProbe(
            "probe_label_in_name",
            "Compares the words that each control shows, or its label does, with its accessible"
                + " name.",
            "controls with a visible label",
            Script.of(WordProbes.class, "rule/words/label-in-name"),
            Reach.states(Content.CONTROL).readingWords().in(Variant.NARROW)),
        new ScriptProbe(
            "probe_sensory",
            "Finds instructions that point to something by shape, size, colour, position or sound,"
                + " and symbols that stand alone. Says whether they also name what they mean.",
            "instructions and symbols that depend on sight or hearing",
            Script.of(WordProbes.class, "rule/words/sensory"),
            Reach.states(Content.TEXT).readingWords()),
        new ScriptProbe(
            "probe_autocomplete",
            "Checks autocomplete values against HTML's grammar, and against what each field's"
                + " label asks for.",
            "fields that ask about the user",
            Script.of(WordProbes.class, "rule/words/autocomplete"),
            Reach.states(Content.FIELD).readingWords()),
        new ScriptProbe(
            "probe_title",
            "Checks that the page has a title that is no placeholder, and compares it with the main"
                + " heading and the text.",
            "the page's title and headings",
            Script.of(WordProbes.class, "rule/words/title"),
            Reach.RESTING));
  }
}
