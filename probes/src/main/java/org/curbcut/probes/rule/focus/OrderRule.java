package org.curbcut.probes.rule.focus;

import static org.curbcut.core.evidence.Item.Kind.CANDIDATE;
import static org.curbcut.core.evidence.Item.Kind.PASS;
import static org.curbcut.core.evidence.Item.Kind.VIOLATION;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.curbcut.core.evidence.Item;
import org.curbcut.probes.record.keyboard.TabOrder;
import org.curbcut.probes.rule.Items;

/** Tab must take the stops in an order that suits their places on the page (2.4.3). */
final class OrderRule {
  private static final String CHECK = "order-against-layout";

  private OrderRule() {}

  static List<Item> check(TabOrder order) {
    List<Item> items = new ArrayList<>();
    for (TabOrder.Indexed jump : order.indexed()) {
      boolean sure = jump.tearsGroup() || jump.toIndexed() || jump.inGroup();
      items.add(jump(jump.step(), sure, "tabindex=\"%d\"".formatted(jump.tabindex())));
    }
    order.styled().stream().flatMap(jumps -> styled(jumps).stream()).forEach(items::add);

    for (TabOrder.Climb climb : order.climbs()) {
      String message =
          "Tab goes from %s up to this field in the next column. Judge whether the form is meant to be filled in by columns or by rows."
              .formatted(climb.step().fromLabel());
      items.add(
          Items.of(
              CANDIDATE,
              climb.step().element(),
              "2.4.3",
              CHECK,
              message,
              new TreeMap<>(Map.of("tab_order", climb.tabOrder(), "texts", climb.texts()))));
    }
    for (TabOrder.Step step : order.returns()) {
      String message =
          "Because of tabindex, Tab leaves this field's group half done, and comes back to it from %s."
              .formatted(step.fromLabel());
      items.add(
          Items.of(VIOLATION, step.element(), "2.4.3", "group-interrupted", message, Map.of()));
    }
    if (!items.isEmpty() || order.visibleStops() < 2 || order.first() == null) {
      return items;
    }
    String message =
        "Tab takes the %d visible stops in an order that suits the layout."
            .formatted(order.visibleStops());
    return List.of(Items.of(PASS, order.first(), "2.4.3", CHECK, message, Map.of()));
  }

  private static Optional<Item> styled(TabOrder.Styled jumps) {
    String cause = jumps.cause();
    boolean small = Math.max(jumps.stopsLeft(), jumps.stopsEntered()) <= 3;
    if (jumps.betweenFields() != null && small) {
      return Optional.of(
          jump(jumps.betweenFields(), true, cause == null ? "the order of the markup" : cause));
    }
    if (cause == null) {
      return Optional.empty();
    }
    boolean explicit = cause.matches(".*(order|grid|reverse).*");
    if (jumps.count() > 1) {
      return Optional.of(jump(jumps.step(), small && !cause.equals("absolute positioning"), cause));
    }
    if (explicit && jumps.peers() > 2 && small) {
      return Optional.of(
          jump(
              jumps.step(),
              jumps.inGroup() || jumps.stopsLeft() + jumps.stopsEntered() == 2,
              cause));
    }
    // Two columns, or two buttons, can be taken in either order; a page from the bottom up cannot.
    boolean upwards = jumps.stacked() && (explicit || jumps.stopsEntered() > 2);
    return upwards || jumps.betweenFields() != null
        ? Optional.of(jump(jumps.step(), false, cause))
        : Optional.empty();
  }

  private static Item jump(TabOrder.Step step, boolean sure, String cause) {
    String message =
        "Tab goes from %s back to %s, which comes before it on the screen. The cause is %s."
            .formatted(step.fromLabel(), step.toLabel(), cause);
    return Items.of(
        sure ? VIOLATION : CANDIDATE,
        step.element(),
        "2.4.3",
        CHECK,
        sure ? message : message + " Judge whether that order still makes sense.",
        new TreeMap<>(Map.of("from", step.from(), "position", step.position(), "cause", cause)));
  }
}
