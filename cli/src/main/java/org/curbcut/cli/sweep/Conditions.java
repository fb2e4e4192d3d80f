package org.curbcut.cli.sweep;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Method;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.core.run.Variant;

/** Multiplies methods, models, variants and repeats into conditions. */
public final class Conditions {
  private Conditions() {}

  public static Method usualMethod(boolean hasModels) {
    return hasModels ? Method.TIERED : Method.PROBES;
  }

  /**
   * The conditions of one method.
   *
   * @throws InputException if it needs a model and there is none
   */
  public static Stream<Condition> of(
      Method method, List<ModelSpec> models, List<Variant> variants) {
    if (!method.usesModel()) {
      return Stream.of(Condition.of(method, null));
    }
    if (models.isEmpty()) {
      throw new InputException("--method " + method + " needs a model. Add --model PROVIDER:NAME.");
    }
    return (method.usesTools() ? variants : List.of(Variant.USUAL))
        .stream()
            .flatMap(variant -> models.stream().map(model -> Condition.of(method, model, variant)));
  }

  /**
   * Repeats each condition whose answers can vary.
   *
   * @throws InputException if that makes too many
   */
  public static List<Condition> repeated(List<Condition> once, int repeats) {
    List<Condition> all =
        once.stream()
            .flatMap(
                c ->
                    repeats > 1 && c.method().spends()
                        ? IntStream.rangeClosed(1, repeats).mapToObj(c::repeated)
                        : Stream.of(c))
            .toList();
    Ranges.within("The number of conditions", all.size(), 1, Ranges.MAX_CONDITIONS);
    return all;
  }
}
