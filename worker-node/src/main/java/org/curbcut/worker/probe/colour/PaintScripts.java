package org.curbcut.worker.probe.colour;

import java.util.List;
import java.util.stream.Stream;
import org.curbcut.worker.browser.Script;

/** Joins a probe's scripts to those that read colours and pictures. */
public final class PaintScripts {
  private static final List<String> SHARED =
      List.of(
          "colour/paints.js",
          "colour/backdrops.js",
          "image/glyphs.js",
          "image/lettering.js",
          "image/pictures.js");

  private PaintScripts() {}

  /** As {@link Script#of}, with {@code paints}, {@code backdrops} and {@code pictures} in scope. */
  public static Script of(Class<?> owner, String... files) {
    return Script.of(
        owner,
        Stream.concat(
                SHARED.stream().map(file -> "/org/curbcut/worker/probe/" + file), Stream.of(files))
            .toArray(String[]::new));
  }
}
