package org.curbcut.probes.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipFile;
import org.curbcut.browser.Tab;
import org.curbcut.core.Hashes;

/** A hash of all the code that can change evidence: that of this module and of the browser's. */
final class CodeHash {
  static final String CURRENT = Hashes.of(of(homeOf(Tab.class)), of(homeOf(CodeHash.class)));

  private CodeHash() {}

  /** Of the names and contents of the files in a jar or a folder. Their dates do not count. */
  static String of(Path home) {
    Map<String, Long> checksums = new TreeMap<>();
    try {
      if (Files.isDirectory(home)) {
        try (Stream<Path> files = Files.walk(home)) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            CRC32 checksum = new CRC32();
            checksum.update(Files.readAllBytes(file));
            checksums.put(home.relativize(file).toString(), checksum.getValue());
          }
        }
      } else {
        try (ZipFile jar = new ZipFile(home.toFile())) {
          jar.stream()
              .filter(entry -> !entry.isDirectory())
              .forEach(entry -> checksums.put(entry.getName(), entry.getCrc()));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the probes' code in " + home, e);
    }
    // The manifest names the JDK that made the jar.
    checksums.remove("META-INF/MANIFEST.MF");
    return Hashes.of(checksums.toString());
  }

  private static Path homeOf(Class<?> member) {
    return Path.of(
        URI.create(member.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
