package org.curbcut.scorer.analysis;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.curbcut.scorer.analysis.PredictionFiles.Read;

/** Gives each condition the shortest name that no other has. */
final class ConditionNames {
  private ConditionNames() {}

  static List<String> of(List<Read> conditions) {
    List<List<String>> choices = conditions.stream().map(ConditionNames::choices).toList();
    int[] chosen = new int[conditions.size()];
    while (true) {
      List<String> names =
          IntStream.range(0, chosen.length).mapToObj(i -> choices.get(i).get(chosen[i])).toList();
      boolean changed = false;
      for (int i = 0; i < chosen.length; i++) {
        if (Collections.frequency(names, names.get(i)) > 1
            && chosen[i] + 1 < choices.get(i).size()) {
          chosen[i]++;
          changed = true;
        }
      }
      if (!changed) {
        return names;
      }
    }
  }

  /**
   * From short to long: the file's name, then with its folders as the user gave them, then whole.
   */
  private static List<String> choices(Read condition) {
    Path file = condition.file;
    List<String> places = new ArrayList<>();
    for (int from = file.getNameCount() - 1; from >= 0; from--) {
      places.add(
          file.subpath(from, file.getNameCount())
              .toString()
              .replaceFirst("(?<=[^/])\\.[^./]*$", ""));
    }
    places.add(file.toString());
    places.add(file.toAbsolutePath().normalize().toString());
    if (condition.alone || condition.declared.isEmpty()) {
      return places;
    }
    List<String> names = new ArrayList<>(List.of(condition.declared));
    places.forEach(place -> names.add(place + ": " + condition.declared));
    return names;
  }
}
