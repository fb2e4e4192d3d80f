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
        new PageLanguageProbe(),
        new LanguageProbe(),
        new ScriptProbe(
            "probe_headings",
            "Lists headings with the start of their sections, and labels with their fields. Reports"
                + " those that are empty or placeholders.",
            "headings and labels",
            Script.of(WordProbes.class, "rule/words/headings-and-labels"),
            Reach.states(Content.HEADING, Content.FIELD).readingWords()),
        new ScriptProbe(
            "probe_links",
            "Lists links with their names, destinations and programmatic context. Reports those"
                + " with no name, or with a stock name and no context.",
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
            "Lists the text that may hold an instruction, and the symbols that stand alone.",
            "sentences and lone symbols",
            Script.of(WordProbes.class, "rule/words/sensory"),
            Reach.states(Content.TEXT).readingWords()),
        new ScriptProbe(
            "probe_autocomplete",
            "Checks autocomplete values against HTML's grammar, and lists the fields whose"
                + " purpose is left to judge.",
            "fields that ask about the user",
            Script.of(WordProbes.class, "rule/words/autocomplete"),
            Reach.states(Content.FIELD).readingWords()),
        new ScriptProbe(
            "probe_title",
            "Checks that the page has a title that is no placeholder, and gives it with the first"
                + " headings and text.",
            "the page's title and headings",
            Script.of(WordProbes.class, "rule/words/title"),
            Reach.RESTING));
  }
}
