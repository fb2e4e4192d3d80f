package org.curbcut.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes pages for benchmarks/growth. Arguments: a folder, how many pages, and how many links each.
 */
public final class GrowingPages {
  private static final int MENUS = 4;

  private static final String PAGE =
      """
      <!doctype html><html lang=en><meta charset=utf-8>
      <meta name=viewport content="width=device-width"><title>Walk %1$d | Hill Routes</title>
      <style>
        html { scroll-padding-top: 60px } body { font: 16px/1.6 sans-serif; margin: 0 }
        header { position: sticky; top: 0; background: #123; padding: 8px } main { padding: 16px }
        nav div { display: inline-block } nav ul { position: absolute; background: #fff }
        button { padding: 8px } button:focus, main a:focus { outline: 0; box-shadow: 0 0 0 3px #c50 }
      </style>
      <header><nav>%2$s</nav></header>
      <main><h1>Walk %1$d</h1><p>This walk follows the river for %1$d miles, and then climbs.</p>
      <form role=search><label>Search <input type=search></label><button>Find</button></form>
      <ul>%3$s</ul></main>
      <script>
        const show = (button, open) => {
          button.ariaExpanded = open;
          button.nextElementSibling.hidden = !open;
        };
        for (const menu of document.querySelectorAll("nav div")) {
          const button = menu.firstElementChild;
          button.onclick = () => show(button, button.ariaExpanded !== "true");
          menu.onkeydown = (event) => {
            if (event.key === "Escape") show(button, false), button.focus();
          };
        }
      </script>
      """;

  private static final String MENU =
      """
      <div><button aria-expanded=false aria-controls=menu-%1$c>Region %1$c</button>
        <ul id=menu-%1$c hidden><li><a href=walk0.html>First walk</a><li><a href=#%1$c>Map</a></ul></div>
      """;

  private GrowingPages() {}

  public static void main(String... args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    int pages = Integer.parseInt(args[1]);
    String menus =
        IntStream.range(0, MENUS)
            .mapToObj(i -> MENU.formatted('a' + i))
            .collect(Collectors.joining());
    for (int page = 0; page < pages; page++) {
      String links =
          IntStream.rangeClosed(page + 1, page + Integer.parseInt(args[2]))
              .mapToObj("<li><a href=walk%d.html>The route of walk %1$d</a>"::formatted)
              .collect(Collectors.joining());
      Files.writeString(
          folder.resolve("walk" + page + ".html"), PAGE.formatted(page, menus, links));
    }
  }
}
