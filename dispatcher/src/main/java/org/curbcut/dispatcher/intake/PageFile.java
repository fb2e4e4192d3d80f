package org.curbcut.dispatcher.intake;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.curbcut.core.InputException;
import org.curbcut.core.TextFiles;
import org.curbcut.core.label.Cells;
import org.curbcut.core.page.WebFiles;
import org.jspecify.annotations.Nullable;

/** Decides whether a file can be audited as a page. */
final class PageFile {
  private static final Pattern URL = Pattern.compile("(?i)[a-z][a-z0-9+.-]+://.*");
  private static final int SNIFFED_BYTES = 4096;

  private PageFile() {}

  /** The path that a user's words name, relative to {@code base}. */
  static Path resolve(Path base, String written) {
    if (URL.matcher(written).matches()) {
      throw new InputException(
          written
              + " is a URL that Curbcut cannot visit. Name a file, or an http or https address.");
    }
    try {
      Path exact = base.resolve(written);
      return Files.exists(exact) ? exact : base.resolve(Cells.unguard(written).replace('\\', '/'));
    } catch (InvalidPathException e) {
      throw new InputException("'" + written + "' is not a valid path: " + e.getReason() + ".", e);
    }
  }

  /** The real path of a file that holds a page. */
  static Path check(Path file) {
    try {
      Path real = file.toRealPath();
      if (!Files.isRegularFile(real)) {
        throw new InputException("The page " + file + " is not a file.");
      }
      if (Files.size(real) > RootFolder.MAX_FILE_BYTES) {
        throw new InputException(
            "The page " + file + " is over the limit of " + RootFolder.MAX_FILE_MEGABYTES + " MB.");
      }
      try (InputStream in = Files.newInputStream(real)) {
        String problem = problem(file.toString(), in.readNBytes(SNIFFED_BYTES));
        if (problem != null) {
          throw new InputException("The page " + file + " " + problem + ".");
        }
      }
      return real;
    } catch (NoSuchFileException e) {
      throw new InputException("The page " + file + " does not exist.", e);
    } catch (IOException e) {
      throw InputException.unreadable("the page", file, e);
    }
  }

  private static @Nullable String problem(String name, byte[] head) {
    String start = TextFiles.decode(head).strip();
    if (start.startsWith("%PDF-")) {
      return "is a PDF, and Curbcut audits HTML";
    }
    if (start.isEmpty() && head.length < SNIFFED_BYTES) {
      return "is empty";
    }
    if (start.indexOf('\0') >= 0) {
      return "is a binary file, not HTML";
    }
    return WebFiles.isPage(name) || start.startsWith("<") ? null : "is not HTML";
  }
}
