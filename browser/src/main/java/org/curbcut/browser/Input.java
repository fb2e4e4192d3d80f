package org.curbcut.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import java.util.List;
import java.util.function.Consumer;

/** Operates a tab's page with keys, the mouse and fingers. A page that is at rest refuses them. */
public final class Input {
  private final Tab tab;

  Input(Tab tab) {
    this.tab = tab;
  }

  /** Focuses the element by script, and says whether it then had focus. */
  public boolean focus(String selector) {
    tab.drive(LoadedPage::requireOwn);
    return tab.callAt(selector, World.SUPPORT, "focusOn").asBoolean();
  }

  /**
   * Presses a key as Playwright names it, such as {@code Tab}, {@code Shift+Tab} or {@code Space}.
   * Like the other actions, it does not wait for what follows: see {@link Tab#settle}.
   */
  public void press(String key) {
    act(page -> page.keyboard().press(key));
  }

  public void type(String text) {
    act(page -> page.keyboard().type(text));
  }

  /** Scrolls to the element and clicks it; false, with no click, if no pointer can reach it. */
  public boolean click(String selector) {
    // Aims twice: the move itself can open or close something, and so shift the element.
    for (int aim = 0; aim < 2; aim++) {
      if (!hover(selector)) {
        return false;
      }
    }
    act(
        page -> {
          page.mouse().down();
          page.mouse().up();
        });
    return true;
  }

  /** Scrolls to the element and points at it; false if it is gone, hidden or covered. */
  public boolean hover(String selector) {
    tab.callAt(selector, World.SUPPORT, "bringIntoView");
    JsonNode point = tab.callAt(selector, World.SUPPORT, "reachablePoint");
    if (point.isNull()) {
      return false;
    }
    if (selector.contains(">>>")) {
      // Input is routed into frames by what was last painted.
      tab.call(World.SUPPORT, "painted");
    }
    Box screen = tab.camera().viewport();
    movePointer(point.path("x").asDouble() - screen.x(), point.path("y").asDouble() - screen.y());
    return true;
  }

  /** Moves the pointer to a point of the viewport. */
  public void movePointer(double x, double y) {
    act(page -> page.mouse().move(x, y));
  }

  /** Presses the mouse button where the pointer is. */
  public void pointerDown() {
    tab.drive(page -> page.requireOwn().window().pointers().press());
  }

  public void pointerUp() {
    tab.drive(page -> page.requireOwn().window().pointers().release());
  }

  /** Puts fingers on points of the viewport, or moves them there. With none, lifts them. */
  public void touch(List<Point> fingers) {
    // The browser drops a touch outside of what it has drawn.
    if (tab.drive(page -> page.requireOwn().drawWhole())) {
      tab.call(World.SUPPORT, "painted");
    }
    tab.drive(page -> page.window().pointers().touch(page.devTools(), fingers));
  }

  void act(Consumer<Page> action) {
    tab.drive(
        page -> {
          action.accept(page.requireOwn().page());
          return page;
        });
  }
}
