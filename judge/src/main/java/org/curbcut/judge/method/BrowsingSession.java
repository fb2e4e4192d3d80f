package org.curbcut.judge.method;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.curbcut.browser.ToolRefusal;
import org.curbcut.core.evidence.Observation;
import org.curbcut.core.store.Blobs;
import org.curbcut.probes.inspect.Inspection;

/**
 * The tools on a page that belongs to no row. Nothing is recorded. Used by one thread at a time.
 */
public final class BrowsingSession implements AutoCloseable {
  private final Inspection inspection;
  private final OutputPager pager;
  private int steps;

  public BrowsingSession(Inspection inspection, Blobs blobs) {
    this.inspection = inspection;
    this.pager = new OutputPager(blobs, true);
  }

  public ToolResult call(String tool, JsonNode arguments) {
    try {
      if (tool.equals(LoopTools.READ_MORE)) {
        return ToolResult.of(pager.next(arguments.path("step").asInt()));
      }
      Observation seen = inspection.call(tool, arguments);
      return ToolResult.of(pager.begin(++steps, tool, seen));
    } catch (ToolRefusal e) {
      return new ToolResult(String.valueOf(e.getMessage()), List.of(), true, null);
    }
  }

  @Override
  public void close() {
    inspection.close();
  }
}
