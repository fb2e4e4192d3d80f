package org.curbcut.dispatcher.intake;

import java.util.List;
import org.curbcut.core.page.DiskPage;

/** Runs pages' scripts, which alone can tell what addresses they build. That takes a browser. */
public interface ScriptTrial {
  /** For input that has no file with scripts. */
  ScriptTrial NONE = pages -> {};

  /** Loads and operates each page, so that it asks for all its files. */
  void run(List<DiskPage> pages);
}
