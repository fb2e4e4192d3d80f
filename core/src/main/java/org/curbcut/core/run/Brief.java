package org.curbcut.core.run;

import java.util.List;
import java.util.Map;
import org.curbcut.core.criteria.Definition;

/**
 * All that a worker may know about a run. It holds no label and no file name.
 *
 * @param instructions the prompt that all criteria share
 * @param definitions by criterion, frozen when the run is made
 */
public record Brief(
    List<Condition> conditions,
    Limits limits,
    String instructions,
    Map<String, Definition> definitions) {

  public Condition condition(String name) {
    return conditions.stream()
        .filter(condition -> condition.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("The run has no condition " + name));
  }
}
