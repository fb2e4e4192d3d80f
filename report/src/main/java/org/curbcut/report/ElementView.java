package org.curbcut.report;

import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.curbcut.core.Json;
import org.curbcut.core.evidence.Item;
import org.curbcut.core.row.Finding;
import org.curbcut.report.text.ReportText;
import org.jspecify.annotations.Nullable;

/**
 * A finding or a tool's item, as the report shows it. Text that is absent is empty.
 *
 * @param observation in a tool's words
 * @param reading in a model's words
 */
record ElementView(
    String kind,
    String selector,
    String markup,
    String impact,
    String check,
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
        ReportText.clip(item.message()),
        "",
        item.facts().isEmpty() ? "" : ReportText.clip(Json.compact(item.facts())),
        "",
        image);
  }
}
