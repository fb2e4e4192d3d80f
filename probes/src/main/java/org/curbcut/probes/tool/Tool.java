package org.curbcut.probes.tool;

import java.util.List;
import java.util.function.BiFunction;
import org.curbcut.browser.Tab;
import org.curbcut.core.evidence.Observation;

/** An operation on a task's own tab. */
record Tool(
    String name,
    String description,
    List<Parameter> parameters,
    Effect effect,
    BiFunction<Tab, ToolArguments, Observation> body) {
  /** What a tool does to the state of the tab. */
  enum Effect {
    READS,
    ACTS,
    RESETS
  }

  /** The JSON types of arguments. A list holds strings. */
  enum Type {
    STRING,
    NUMBER,
    ARRAY
  }

  /** One argument. */
  record Parameter(String name, Type type, boolean required, String description) {
    private static final String CSS = "CSS selector; >>> steps into a frame or shadow root.";

    static final Parameter SELECTOR = new Parameter("selector", Type.STRING, true, CSS);
    static final Parameter SCOPE =
        new Parameter("selector", Type.STRING, false, CSS + " Omit for the whole page.");
  }
}
