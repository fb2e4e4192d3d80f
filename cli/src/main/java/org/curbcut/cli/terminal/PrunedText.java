package org.curbcut.cli.terminal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.curbcut.dispatcher.prune.Amount;
import org.curbcut.dispatcher.prune.Pruned;

/** What {@code prune} prints. */
public final class PrunedText {
  private PrunedText() {}

  public static String of(Pruned pruned) {
    List<String> lines = new ArrayList<>();
    pruned
        .runs()
        .forEach(
            run -> lines.add((pruned.dryRun() ? "Would delete run " : "Deleted run ") + run + "."));
    pruned.running().forEach(run -> lines.add("Run " + run + " is running, and stays."));
    if (pruned.total().objects() == 0) {
      lines.add("There is nothing to remove.");
    } else {
      Table table = new Table().row(pruned.dryRun() ? "Would remove" : "Removed", "Files", "Bytes");
      add(table, "Records of runs", pruned.records());
      add(table, "Evidence", pruned.evidence());
      add(table, "Pages, assets and screenshots", pruned.blobs());
      add(table, "Default reports", pruned.reports());
      add(table, "Total", pruned.total());
      lines.add(table.toString());
    }
    return String.join("\n", lines);
  }

  private static void add(Table table, String kind, Amount amount) {
    table.row(
        kind,
        String.format(Locale.ROOT, "%,d", amount.objects()),
        String.format(Locale.ROOT, "%,d", amount.bytes()));
  }
}
