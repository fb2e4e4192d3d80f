package org.curbcut.probes.record.keyboard;

import java.util.List;
import org.curbcut.core.evidence.Element;
import org.jspecify.annotations.Nullable;

/**
 * Something that a pointer may be able to operate.
 *
 * @param kind the same for targets that one template made
 * @param sign why it seems so
 * @param listeners the pointer events that it listens for itself
 * @param reached whether Tab stops on it
 * @param container whether it holds stops or other targets
 * @param chosen whether it is selected or checked already
 * @param related a stop inside it, or else the reachable control that it is a part of
 * @param widget where arrow keys might lead to it from
 */
public record Target(
    Element element,
    String kind,
    Sign sign,
    List<String> listeners,
    boolean reached,
    boolean container,
    boolean chosen,
    String role,
    @Nullable String destination,
    @Nullable String related,
    @Nullable Widget widget) {

  public enum Sign {
    NATIVE,
    ROLE,
    LISTENER,
    /** An ancestor listens, and it shows a hand cursor or takes focus. */
    DELEGATED,
    /** It labels a field that the keyboard does not reach. */
    LABEL,
    DRAGGABLE
  }

  /** An element with several members, and its one Tab stop. */
  public record Widget(String container, String stop) {}

  public String name() {
    return element.selector();
  }
}
