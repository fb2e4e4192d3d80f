package org.curbcut.report;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Basis;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.evidence.PageState;
import org.curbcut.core.row.Finding;
import org.curbcut.report.text.ReportText;
import org.jspecify.annotations.Nullable;

/**
 * A finding or a tool's item, as the report shows it. Text that is absent is empty.
 *
 * @param observation in a tool's words
 * @param reading in a model's words
 * @param state a short name for where it shows; empty for the page as it loads
 * @param way the actions that bring it into view
 */
record ElementView(
    String kind,
    String selector,
    String markup,
    String impact,
    String check,
    String basis,
    String state,
    List<PageState.Step> way,
    String observation,
    String reading,
    String facts,
    String citedSteps,
    Images.@Nullable Image image) {

  static ElementView of(Finding finding, Images images) {
    return new ElementView(
        "",
        ReportText.clip(finding.element().selector()),
        ReportText.clip(finding.element().html()),
        Objects.toString(finding.impact(), ""),
        ReportText.clip(finding.check()),
        label(finding.basis()),
        label(finding.state()),
        way(finding.state()),
        ReportText.clip(finding.observation()),
        ReportText.clip(finding.reading()),
        "",
        ReportText.clip(
            finding.steps().stream().map(step -> "step " + step).collect(Collectors.joining(", "))),
        images.show(finding.screenshot()));
  }

  static ElementView of(Item item, Images.@Nullable Image image) {
    return new ElementView(
        item.kind().name().toLowerCase(Locale.ROOT),
        ReportText.clip(item.element().selector()),
        ReportText.clip(item.element().html()),
        Objects.toString(item.impact(), ""),
        ReportText.clip(item.check()),
        label(item.basis()),
        label(item.state()),
        way(item.state()),
        ReportText.clip(item.messageInState()),
        "",
        item.facts().isEmpty() ? "" : ReportText.clip(Json.compact(item.facts())),
        "",
        image);
  }

  private static String label(@Nullable Basis basis) {
    return basis == null ? "" : basis.label();
  }

  private static String label(@Nullable PageState state) {
    if (state == null) {
      return "";
    }
    if (state.variant() == null) {
      return "revealed state";
    }
    return state.variant() == PageState.Variant.DARK ? "dark scheme" : "narrow width";
  }

  private static List<PageState.Step> way(@Nullable PageState state) {
    return state == null ? List.of() : state.steps();
  }
}
