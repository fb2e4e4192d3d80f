package org.curbcut.dispatcher.sweep;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.criteria.Criterion;
import org.curbcut.core.criteria.Definition;
import org.curbcut.core.criteria.Definitions;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Condition;
import org.curbcut.core.run.Fixing;
import org.curbcut.core.run.Limits;
import org.curbcut.core.run.Method;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.core.run.Variant;
import org.jspecify.annotations.Nullable;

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

  /**
   * The brief with the usual limits, and the built-in definitions of the criteria that are asked.
   */
  public static Brief usualBrief(
      List<Condition> conditions,
      Collection<String> asked,
      String instructions,
      @Nullable BigDecimal budget) {
    return new Brief(conditions, Limits.DEFAULT, instructions, builtIn(asked), budget);
  }

  /** The brief of a repair, which is proven under every criterion. */
  public static Brief repairing(
      Fixing fixing,
      @Nullable ModelSpec model,
      Limits limits,
      String instructions,
      @Nullable BigDecimal budget) {
    return new Brief(
        List.of(Condition.of(fixing, model)),
        limits,
        instructions,
        builtIn(Catalog.current().stream().map(Criterion::id).toList()),
        budget);
  }

  private static Map<String, Definition> builtIn(Collection<String> criteria) {
    Map<String, Definition> definitions = Definitions.load(null);
    definitions.keySet().retainAll(criteria);
    return definitions;
  }
}
