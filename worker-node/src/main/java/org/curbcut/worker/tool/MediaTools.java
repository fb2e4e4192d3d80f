package org.curbcut.worker.tool;

import java.util.List;

/** The tools of time and of media. */
final class MediaTools {
  private MediaTools() {}

  static List<Tool> all() {
    return List.of();
  }
}
