package org.curbcut.report.findings;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.stream.Collectors;
import org.curbcut.core.Resources;

/** What to do about a finding under a criterion. */
public record Advice(String reproduce, String mend) {
  private static final Map<String, Advice> ALL =
      Resources.text(Advice.class, "advice.txt")
          .lines()
          .map(line -> line.split(" \\| ", 3))
          .collect(
              Collectors.toUnmodifiableMap(
                  parts -> parts[0], parts -> new Advice(parts[1], parts[2])));

  public static Advice on(String criterion) {
    return requireNonNull(ALL.get(criterion), criterion);
  }
}
