package org.curbcut.benchmark;

import java.nio.file.Path;

/** The program of {@code benchmarks/scale}. Arguments: a part, a label file, a scratch folder. */
public final class Scale {
  private Scale() {}

  public static void main(String[] args) throws Exception {
    Path labels = Path.of(args[1]);
    Path work = Path.of(args[2]);
    switch (args[0]) {
      case "flight" -> new SlotThroughput(labels, work).oneNode();
      case "nodes" -> new SlotThroughput(labels, work).fourNodes();
      case "volume" -> new Volume(labels, work).measure();
      default -> throw new IllegalArgumentException("Unknown part " + args[0]);
    }
  }
}
