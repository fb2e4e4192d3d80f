package org.curbcut.cli;

import java.util.stream.IntStream;
import org.curbcut.core.Settings;

/** The arguments that scripts/jvm.sh moved to the environment, where ps does not show them. */
final class HiddenArguments {
  private HiddenArguments() {}

  /** The command line as the user wrote it. */
  static String[] restore(String[] shown, Settings settings) {
    return IntStream.range(0, shown.length)
        .mapToObj(
            i ->
                shown[i].equals("(hidden)")
                    ? settings.all().getOrDefault("CURBCUT_ARGUMENT_" + i, shown[i])
                    : shown[i])
        .toArray(String[]::new);
  }
}
