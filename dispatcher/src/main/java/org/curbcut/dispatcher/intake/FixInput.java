package org.curbcut.dispatcher.intake;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.curbcut.core.InputException;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.page.Addresses;
import org.jspecify.annotations.Nullable;

/** Turns the page that a user wants repaired into a workload. */
public final class FixInput {
  private static final int MAX_LEVELS = 3;

  private FixInput() {}

  /**
   * A page without its styles would be repaired wrongly. So with no {@code root}, its folder is
   * widened to take in the style sheets that it names, though never as far as the user's home.
   */
  public static Workload read(String named, @Nullable Path root, Consumer<String> notices) {
    Workload.Page page = one(named, root);
    Path wider = root != null || page.isLive() ? page.root() : widened(page);
    if (!wider.equals(page.root())) {
      notices.accept(
          "Taking "
              + wider
              + " as the root folder, since the page's styles are there. --root names another.");
      page = one(named, wider);
    }
    return new Workload(
        "fix",
        named,
        List.of(
            new Workload.Page(
                page.name(), page.file(), page.root(), null, page.criteria(), Map.of())),
        null,
        new Workload.Named(root == null ? Set.of() : Set.of(page.root()), Set.of(page.file())));
  }

  private static Workload.Page one(String named, @Nullable Path root) {
    if (!Addresses.isWeb(named) && Files.isDirectory(PageFile.resolve(Path.of(""), named))) {
      throw new InputException(named + " is a folder, and fix takes one page.");
    }
    return AuditInput.read(List.of(named), Catalog.current(), root).pages().get(0);
  }

  private static Path widened(Workload.Page page) {
    Path home = Path.of(System.getProperty("user.home"));
    Path root = page.root();
    UsedFiles used = new UsedFiles(new RootFolder(root, null));
    var unused = used.addPage(page.file());
    for (Path file : used.outside().toList()) {
      Path around = page.root();
      for (int level = 0;
          level < MAX_LEVELS && !file.startsWith(around) && around.getParent() != null;
          level++) {
        around = requireNonNull(around.getParent());
      }
      if (file.toString().endsWith(".css")
          && file.startsWith(around)
          && root.startsWith(around)
          && !home.startsWith(around)
          && around.getNameCount() > 1) {
        root = around;
      }
    }
    return root;
  }
}
