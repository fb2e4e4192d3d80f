package org.curbcut.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Reads the templates, scripts and data that ship in our jars. */
public final class Resources {
  private Resources() {}

  /** The resource {@code name}, relative to the package of {@code owner}, if there is one. */
  public static Optional<String> find(Class<?> owner, String name) {
    try (InputStream in = owner.getResourceAsStream(name)) {
      return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the resource " + name, e);
    }
  }

  public static String text(Class<?> owner, String name) {
    return find(owner, name)
        .orElseThrow(() -> new IllegalStateException("The build lacks the resource " + name));
  }
}
