package org.curbcut.core;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The operator's settings, read from environment variables. An empty value counts as unset. */
public final class Settings {
  private final Map<String, String> environment;

  public Settings(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  public static Settings fromEnvironment() {
    return new Settings(System.getenv());
  }

  public Optional<String> get(String variable) {
    return Optional.ofNullable(environment.get(variable))
        .map(String::strip)
        .filter(v -> !v.isEmpty());
  }

  /**
   * A whole number, or {@code usual} if the variable is unset.
   *
   * @throws InputException if it is no number in the range
   */
  public int number(String variable, int usual, int least, int most) {
    String written = get(variable).orElse(String.valueOf(usual));
    int value = written.matches("[0-9]{1,9}") ? Integer.parseInt(written) : -1;
    if (value < least || value > most) {
      throw new InputException(
          "%s must be a number from %d to %d, not '%s'.".formatted(variable, least, most, written));
    }
    return value;
  }

  /** Every variable, for a process that is started on the operator's behalf. */
  public Map<String, String> all() {
    return environment;
  }

  /** These settings with one variable changed. */
  public Settings with(String variable, String value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(variable, value);
    return new Settings(changed);
  }

  /** Where runs, pages and evidence are kept when there is no S3 server, and logs always. */
  public Path home() {
    return folder("CURBCUT_HOME", "XDG_DATA_HOME", ".local/share", "Library/Application Support");
  }

  /** Where files that can be made again are kept, such as the unpacked Playwright driver. */
  public Path cache() {
    return folder("CURBCUT_CACHE", "XDG_CACHE_HOME", ".cache", "Library/Caches");
  }

  /** The bootstrap servers of an outside Kafka. */
  public Optional<String> kafka() {
    return get("CURBCUT_KAFKA");
  }

  /** The URL of an outside MinIO or other S3 server. */
  public Optional<String> s3() {
    return get("CURBCUT_S3");
  }

  /** The browser executable that the user chose. */
  public Optional<String> browser() {
    return get("CURBCUT_BROWSER");
  }

  /** Whether Curbcut may install or download a browser when it finds none. */
  public boolean mayInstallBrowser() {
    return get("CURBCUT_INSTALL_BROWSER").filter(v -> v.matches("(?i)false|no|off|0")).isEmpty();
  }

  private Path folder(String own, String xdg, String linux, String mac) {
    Optional<String> chosen = get(own);
    if (chosen.isPresent()) {
      return Path.of(chosen.get()).toAbsolutePath().normalize();
    }
    Path user = Path.of(get("HOME").orElseGet(() -> System.getProperty("user.home")));
    Path fallback = user.resolve(System.getProperty("os.name").startsWith("Mac") ? mac : linux);
    return get(xdg).or(() -> get("LOCALAPPDATA")).map(Path::of).orElse(fallback).resolve("curbcut");
  }
}
