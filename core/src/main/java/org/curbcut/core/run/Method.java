package org.curbcut.core.run;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.InputException;

/** A way to answer a row. */
public enum Method {
  /** axe-core alone: true on a violation, else false. */
  AXE,
  /** axe-core and our probes, with no model. */
  PROBES,
  /** A model with browser tools, on every row. */
  WORKER,
  /** The probes, then a model on each row that they leave undetermined. */
  TIERED,
  /** Three calls a page, on its screenshot and accessibility tree. */
  VLM_BATCH,
  /** As {@link #VLM_BATCH}, with counts of suspect markup. */
  VLM_BATCH_CUED,
  /** One call a row, on the screenshot, the tree and a cue. */
  VLM_CRITERION,
  /** An outside coding agent, run once a page. */
  COMMAND,
  /** As {@link #PROBES}, and the page is then repaired. Only {@code fix} uses it. */
  FIX;

  /**
   * The method with this name.
   *
   * @throws InputException if there is none
   */
  public static Method named(String name) {
    return auditing()
        .filter(method -> method.toString().equalsIgnoreCase(name.strip().replace('_', '-')))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "Unknown method '%s'. There are: %s."
                        .formatted(
                            name,
                            auditing().map(Method::toString).collect(Collectors.joining(", ")))));
  }

  /** Those that a user can name. */
  public static Stream<Method> auditing() {
    return Stream.of(values()).filter(method -> method != FIX);
  }

  /** Whether it needs a model. */
  public boolean usesModel() {
    return spends() && this != COMMAND && this != FIX;
  }

  /** Whether it can cost money, and can answer differently each time. */
  public boolean spends() {
    return this != AXE && this != PROBES;
  }

  /** Whether a model works through skills and tools. */
  public boolean usesTools() {
    return this == WORKER || this == TIERED;
  }

  /** Whether one task answers all the rows of a page. */
  public boolean answersPages() {
    return this == VLM_BATCH || this == VLM_BATCH_CUED || this == COMMAND || this == FIX;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
