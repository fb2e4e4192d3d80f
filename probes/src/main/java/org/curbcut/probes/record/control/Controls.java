package org.curbcut.probes.record.control;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.curbcut.browser.AxNode;

/**
 * The controls and frames of the page at rest.
 *
 * @param tree what Chromium exposes of each, by selector. One that went away has no entry
 * @param frames the start of each frame's text, by the selector of its element
 */
public record Controls(
    List<Control> controls, Map<String, AxNode> tree, Map<String, String> frames) {
  private static final Set<String> STATES = Set.of("checked", "pressed", "expanded", "selected");

  /** The states that a user sets, such as {@code checked=true}. */
  public static String statesOf(AxNode node) {
    return node.states().entrySet().stream()
        .filter(state -> STATES.contains(state.getKey()))
        .map(state -> state.getKey() + "=" + state.getValue())
        .collect(Collectors.joining(" "));
  }
}
