package org.curbcut.judge.method;

import java.util.List;
import org.curbcut.core.row.Verdict;
import org.curbcut.judge.prompt.Excerpt;
import org.jspecify.annotations.Nullable;

/**
 * What a judge is told in answer to a call.
 *
 * @param images blobs of PNG screenshots
 * @param verdict set when the call ends the row
 */
public record ToolResult(
    String text, List<String> images, boolean refused, @Nullable Verdict verdict) {
  static ToolResult of(Excerpt excerpt) {
    return new ToolResult(excerpt.text(), excerpt.images(), false, null);
  }
}
