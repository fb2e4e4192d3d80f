package org.curbcut.browser;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;
import org.curbcut.core.Settings;

/** Playwright's driver, unpacked once. Left alone, Playwright unpacks 140 MB at every start. */
final class DriverFiles {
  private static final boolean WINDOWS = System.getProperty("os.name").startsWith("Windows");
  private static final String NODE = WINDOWS ? "node.exe" : "node";

  private DriverFiles() {}

  /** The folder that holds the driver. Safe for several processes at once. */
  static Path unpack(Settings settings) {
    try {
      String manifest = Resources.text(DriverFiles.class, "/driver/package/package.json");
      String version = Json.MAPPER.readTree(manifest).path("version").asText();
      Path folder = settings.cache().resolve("playwright-" + version + "-" + platform());
      if (isWhole(folder)) {
        return folder;
      }
      return CacheLock.holding(
          settings.cache().resolve("driver.lock"), () -> isWhole(folder) ? folder : fill(folder));
    } catch (IOException e) {
      throw new InputException(
          "Cannot unpack the browser driver into %s: %s. Set CURBCUT_CACHE to a writable folder."
              .formatted(settings.cache(), Causes.root(e)),
          e);
    }
  }

  /** The driver's command line, with no arguments yet. */
  static ProcessBuilder command(Path folder) {
    return new ProcessBuilder(
        folder.resolve(NODE).toString(), folder.resolve("package/cli.js").toString());
  }

  private static boolean isWhole(Path folder) {
    return Stream.of("unpacked", NODE, "package/cli.js")
        .map(folder::resolve)
        .allMatch(Files::exists);
  }

  /** The marker goes last, so an unpacking that was cut short is done again. */
  private static Path fill(Path folder) throws IOException {
    Files.deleteIfExists(folder.resolve("unpacked"));
    extract("driver/package/", "cli.js", folder.resolve("package"));
    extract("driver/" + platform() + "/", NODE, folder);
    if (!folder.resolve(NODE).toFile().setExecutable(true, false)) {
      throw new IOException("node cannot be made executable");
    }
    Files.createFile(folder.resolve("unpacked"));
    return folder;
  }

  private static void extract(String prefix, String member, Path target) throws IOException {
    URL url = DriverFiles.class.getResource("/" + prefix + member);
    if (url == null || !(url.openConnection() instanceof JarURLConnection connection)) {
      throw new IOException("this build has no driver for " + platform());
    }
    connection.setUseCaches(false);
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : jar.stream().toList()) {
        if (!entry.isDirectory() && entry.getName().startsWith(prefix)) {
          Path file = target.resolve(entry.getName().substring(prefix.length()));
          Files.createDirectories(file.getParent());
          try (InputStream in = jar.getInputStream(entry)) {
            Files.copy(in, file, StandardCopyOption.REPLACE_EXISTING);
          }
        }
      }
    }
  }

  private static String platform() {
    if (WINDOWS) {
      return "win32_x64";
    }
    String system = System.getProperty("os.name").startsWith("Mac") ? "mac" : "linux";
    return System.getProperty("os.arch").equals("aarch64") ? system + "-arm64" : system;
  }
}
