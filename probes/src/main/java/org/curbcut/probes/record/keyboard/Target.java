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
 * @param alike the others of its kind, which are not tried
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
    @Nullable Widget widget,
    @Nullable Doubt doubt,
    List<Element> alike) {

  /** Why it may be no failure that only a pointer operated it. */
  public enum Doubt {
    /** The markup puts it in the Tab order, so it may have come after the walk. */
    PASSED_OVER,
    /** It is taken out of both the Tab order and the accessibility tree, as a waiting slide is. */
    WITHDRAWN,
    /** It is a drawing that answers the pointer's moves too, as a chart with a tooltip does. */
    FOLLOWS_POINTER
  }

  public enum Sign {
    NATIVE,
    ROLE,
    LISTENER,
    /** An ancestor listens, and it shows a hand cursor, takes focus or has answered a click. */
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
