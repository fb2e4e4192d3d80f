package org.curbcut.core.run;

import org.jspecify.annotations.Nullable;

/**
 * A method, a model and their settings: what is scored as one.
 *
 * @param name unique within a run
 * @param repeat counts from 1
 */
public record Condition(String name, Method method, @Nullable ModelSpec model, int repeat) {
  public static Condition of(Method method, @Nullable ModelSpec model) {
    String name = model == null ? method.toString() : method + "/" + model.id();
    return new Condition(name, method, model, 1);
  }
}
