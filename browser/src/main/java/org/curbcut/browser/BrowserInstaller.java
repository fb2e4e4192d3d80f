package org.curbcut.browser;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Settings;

/** Installs a browser on a machine that has none: by apt as root, else by Playwright's download. */
final class BrowserInstaller {
  private static final String PACKAGES = "chromium-headless-shell fonts-liberation";
  private static final String OPT_OUT = " Set CURBCUT_INSTALL_BROWSER=false to prevent this.";
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  private final Settings settings;
  private final Consumer<String> notices;
  private final Optional<Path> apt;
  private final Path log;

  BrowserInstaller(Settings settings, Consumer<String> notices) {
    this.settings = settings;
    this.notices = notices;
    this.apt = BrowserLocator.onPath(settings, "apt-get");
    this.log = settings.cache().resolve("browser-install.log");
  }

  Path install() {
    if (!settings.mayInstallBrowser()) {
      throw missing("CURBCUT_INSTALL_BROWSER forbids installing one");
    }
    try {
      return CacheLock.holding(settings.cache().resolve("browser.lock"), this::installOnce)
          .orElseThrow(() -> missing("installing one failed (see " + log + ")"));
    } catch (IOException e) {
      throw missing("installing one failed (" + Causes.root(e) + ")");
    }
  }

  /** Another command may have done the work while this one waited for the lock. */
  private Optional<Path> installOnce() throws IOException {
    if (BrowserLocator.find(settings).isEmpty() && apt.isPresent() && BrowserLocator.isRoot()) {
      notices.accept("No browser found. Installing " + PACKAGES + " with apt-get." + OPT_OUT);
      apt("update");
      apt("install -y --no-install-recommends " + PACKAGES);
    }
    if (BrowserLocator.find(settings).isEmpty()) {
      Path downloads = BrowserLocator.downloads(settings);
      notices.accept("No browser found. Downloading Chromium into " + downloads + "." + OPT_OUT);
      ProcessBuilder download = DriverFiles.command(DriverFiles.unpack(settings));
      download.command().addAll(List.of("install", "--only-shell", "chromium"));
      run(download, Map.of("PLAYWRIGHT_BROWSERS_PATH", downloads.toString()));
    }
    return BrowserLocator.find(settings);
  }

  private void apt(String arguments) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(apt.orElseThrow().toString(), "-o", "DPkg::Lock::Timeout=300");
    command.command().addAll(List.of(arguments.split(" ")));
    run(command, Map.of("DEBIAN_FRONTEND", "noninteractive"));
  }

  /** The exit status is not asked for: what counts is whether a browser is there afterwards. */
  private void run(ProcessBuilder command, Map<String, String> variables) throws IOException {
    ChildEnvironment.restrictInstaller(command);
    command.environment().putAll(variables);
    command
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    Process process = command.start();
    process.getOutputStream().close();
    try {
      if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        throw new IOException(command.command().get(0) + " did not finish");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    } finally {
      process.destroy();
    }
  }

  private InputException missing(String reason) {
    String remedy =
        apt.isPresent()
            ? (BrowserLocator.isRoot() ? "" : "sudo ")
                + "apt-get install -y --no-install-recommends "
                + PACKAGES
            : "export CURBCUT_BROWSER=/path/to/chrome";
    return new InputException(
        "No Chromium or Chrome was found, and %s. Run: %s".formatted(reason, remedy));
  }
}
