package org.curbcut.core.page;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.curbcut.core.Resources;

/** The file types that count as part of a web page. Nothing else is stored or served. */
public final class WebFiles {
  private static final Map<String, String> TYPES = load();

  private WebFiles() {}

  /** The media type for a file name or path, if it is a web file. */
  public static Optional<String> mediaType(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0
        ? Optional.empty()
        : Optional.ofNullable(TYPES.get(name.substring(dot + 1).toLowerCase(Locale.ROOT)));
  }

  /** Whether the name is that of an HTML or XHTML document. */
  public static boolean isPage(String name) {
    return mediaType(name).filter(type -> type.contains("html")).isPresent();
  }

  private static Map<String, String> load() {
    Map<String, String> types = new HashMap<>();
    for (String line : Resources.text(WebFiles.class, "media-types.txt").lines().toList()) {
      List<String> words = List.of(line.split(" "));
      words.subList(1, words.size()).forEach(extension -> types.put(extension, words.get(0)));
    }
    return Map.copyOf(types);
  }
}
