package org.curbcut.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes shop pages of over 3,000 elements and 200 Tab stops each, for the benchmarks. Arguments: a
 * folder, and how many pages.
 */
public final class HeavyPages {
  private static final int CARDS = 110;
  private static final String[] WORDS =
      "river market garden window travel season harbour library morning station village kitchen the of and with for near from"
          .split(" ", -1);

  private static final String PAGE =
      """
      <!doctype html><html lang=en><meta charset=utf-8>
      <meta name=viewport content="width=device-width"><title>Shelf %1$d | Harbour Books</title>
      <style>
        html { scroll-padding-top: 60px } body { font: 16px/1.5 sans-serif; margin: 0 }
        header { position: sticky; top: 0; background: #123; padding: 8px }
        header a { color: #fff; margin: 8px } :focus-visible { outline: 3px solid #c50 }
        .grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 16px }
        .card { border: 1px solid #ccc; padding: 12px } .card:hover { box-shadow: 0 0 4px #888 }
        .offer { background: linear-gradient(#fff, #fdb) } small { color: #888 }
        button { padding: 8px; background: #05a; color: #fff; border: 0 }
      </style>
      <header><nav>%2$s</nav></header>
      <main><h1>Shelf %1$d</h1>
      <form><label>Email <input type=email autocomplete=email required></label>
        <label>Sort <select><option>Price<option>Name</select></label>
        <label><input type=checkbox> In stock</label><button>Apply</button></form>
      <p role=status id=basket></p><div class=grid>%3$s</div></main>
      <script>
        let count = 0;
        for (const button of document.querySelectorAll(".add"))
          button.addEventListener("click", () => (basket.textContent = ++count + " in the basket"));
      </script>
      """;

  private static final String CARD =
      """
      <article class="card %s"><img alt="Cover of %s" width=120 height=80
        src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'><circle r='%d' fill='teal'/></svg>">
      <h2><a href="book%3$d.html">%2$s</a></h2><p>%s <em>%s</em></p><ul>%s</ul>
      <dl><dt>Pages<dd>%3$d<dt>Binding<dd>Paper</dl>
      <div><span>&pound;%3$d.99</span> <button type=button class=add>Add to basket</button></div></article>
      """;

  private final Random random = new Random(1);

  private HeavyPages() {}

  public static void main(String... args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[0]));
    HeavyPages pages = new HeavyPages();
    String menu = join(10, i -> "<a href=shelf%d.html>Shelf %1$d</a>".formatted(i));
    for (int shelf = 0; shelf < Integer.parseInt(args[1]); shelf++) {
      Files.writeString(
          folder.resolve("shelf" + shelf + ".html"),
          PAGE.formatted(shelf, menu, join(CARDS, pages::card)));
    }
  }

  private String card(int number) {
    String details =
        join(5, i -> "<li><span>%s</span> <small>%s</small>".formatted(words(1), words(2)));
    return CARD.formatted(
        number % 10 == 0 ? "offer" : "", words(3), number + 20, words(14), words(2), details);
  }

  private String words(int count) {
    return join(count, i -> WORDS[random.nextInt(WORDS.length)]);
  }

  private static String join(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(" "));
  }
}
