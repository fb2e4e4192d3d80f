import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Removes the Node.js of all platforms but one from Playwright's bundle. Usage: JAR PLATFORM */
final class KeepDriver {
  public static void main(String[] args) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(args[0]));
        Stream<Path> entries = Files.walk(jar.getPath("/driver"))) {
      Path kept = jar.getPath("/driver", args[1]);
      if (!Files.isDirectory(kept)) {
        throw new IOException(args[0] + " has no driver for " + args[1]);
      }
      for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
        if (!entry.startsWith(kept) && !kept.startsWith(entry)) {
          Files.delete(entry);
        }
      }
    }
  }
}
