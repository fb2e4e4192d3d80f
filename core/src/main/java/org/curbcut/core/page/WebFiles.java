package org.curbcut.core.page;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.curbcut.core.Resources;

/** The file types that count as part of a web page. Nothing else is stored or served. */
public final class WebFiles {
  private static final Map<String, String> TYPES = load();

  /**
   * A name in quotes, or a bare one. Each is tried only where a dot comes soon, which is quick to
   * see.
   */
  private static final Pattern NAME =
      Pattern.compile(
          "[\"'](?=[^\"'<>\\n"
              + "?#.]{0,300}+\\.)([^\"'<>\\n"
              + "?#]{1,300}\\.\\w{2,11})[\"'?#]"
              + "|[=(,\\s](?=[^\\s\"'<>()=,?#.]{0,300}+\\.)([^\\s\"'<>()=,?#]{1,300}\\.\\w{2,11})(?![\\w/(])");

  /** Most lines of a page name no file. */
  private static final Pattern EXTENSION = Pattern.compile("\\.[A-Za-z]\\w");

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

  /** The path of the page that a folder's address leads to. */
  public static String indexOf(String folder) {
    return folder + (folder.isEmpty() || folder.endsWith("/") ? "" : "/") + "index.html";
  }

  private static Map<String, String> load() {
    Map<String, String> types = new HashMap<>();
    for (String line : Resources.text(WebFiles.class, "media-types.txt").lines().toList()) {
      List<String> words = List.of(line.split(" "));
      words.subList(1, words.size()).forEach(extension -> types.put(extension, words.get(0)));
    }
    return Map.copyOf(types);
  }

  /** The local web files that a text seems to name, as it writes them. It is read loosely. */
  public static Set<String> namesIn(String text) {
    return text.lines()
        .filter(line -> line.indexOf('.') >= 0 && EXTENSION.matcher(line).find())
        .flatMap(line -> NAME.matcher("\n" + line).results())
        .map(match -> requireNonNullElse(match.group(1), match.group(2)))
        .filter(name -> !name.contains("//") && mediaType(name).isPresent())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The type that a page of this name is served as. */
  public static String pageType(String name) {
    return mediaType(name).filter(type -> type.endsWith("+xml")).orElse("text/html");
  }
}
