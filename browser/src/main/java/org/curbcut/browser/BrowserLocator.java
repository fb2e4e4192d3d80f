package org.curbcut.browser;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;

/** Finds the browser: the configured one, else one on PATH, else one that Curbcut installs. */
public final class BrowserLocator {
  private static final List<String> NAMES =
      List.of(
          "chromium-headless-shell",
          "chrome-headless-shell",
          "chromium",
          "chromium-browser",
          "google-chrome-stable",
          "google-chrome",
          "chrome");
  private static final Set<String> DOWNLOADED =
      Set.of("chrome-headless-shell", "chrome-headless-shell.exe", "headless_shell");

  private BrowserLocator() {}

  /**
   * The browser that would be used, if one is there already. Changes nothing.
   *
   * @throws InputException if CURBCUT_BROWSER names something that cannot be run
   */
  public static Optional<Path> find(Settings settings) {
    if (settings.browser().isPresent()) {
      return Optional.of(configured(settings, settings.browser().get()));
    }
    return NAMES.stream()
        .flatMap(name -> onPath(settings, name).stream())
        .findFirst()
        .or(() -> downloaded(settings));
  }

  /**
   * The browser, installed first if there is none and the settings allow it.
   *
   * @param notices told before anything is installed
   * @throws InputException naming the command that mends it, if there is still none
   */
  public static Path ensure(Settings settings, Consumer<String> notices) {
    return find(settings).orElseGet(() -> new BrowserInstaller(settings, notices).install());
  }

  static Optional<Path> onPath(Settings settings, String name) {
    return Stream.of(settings.get("PATH").orElse("").split(File.pathSeparator))
        .map(Path::of)
        // A relative entry would let an audited folder supply the browser.
        .filter(Path::isAbsolute)
        .flatMap(folder -> Stream.of(folder.resolve(name), folder.resolve(name + ".exe")))
        .filter(BrowserLocator::isProgram)
        .findFirst();
  }

  static Path downloads(Settings settings) {
    return settings.cache().resolve("browsers");
  }

  static boolean isRoot() {
    return "root".equals(System.getProperty("user.name"));
  }

  private static Path configured(Settings settings, String chosen) {
    Path file = Path.of(chosen).toAbsolutePath();
    if (isProgram(file)) {
      return file;
    }
    return onPath(settings, chosen)
        .orElseThrow(
            () ->
                new InputException(
                    "CURBCUT_BROWSER is %s, which is not an executable file. Correct it, or run: unset CURBCUT_BROWSER"
                        .formatted(chosen)));
  }

  /** Playwright marks a download when it is whole. */
  private static Optional<Path> downloaded(Settings settings) {
    try (Stream<Path> files = Files.walk(downloads(settings), 3)) {
      return files
          .filter(file -> DOWNLOADED.contains(file.getFileName().toString()) && isProgram(file))
          .filter(file -> Files.exists(file.resolveSibling("../INSTALLATION_COMPLETE")))
          .max(Comparator.naturalOrder());
    } catch (IOException | UncheckedIOException none) {
      return Optional.empty();
    }
  }

  private static boolean isProgram(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }
}
