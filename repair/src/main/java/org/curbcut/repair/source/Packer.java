package org.curbcut.repair.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.TextFiles;
import org.curbcut.core.page.WebFiles;
import org.curbcut.core.repair.Repair;
import org.curbcut.core.store.Blobs;
import org.jsoup.parser.Parser;

/**
 * Gathers the files that a page loads, so that it opens from another folder. A file below the page
 * keeps its address. Any other is moved, and the address that leads to it is rewritten.
 */
public final class Packer {
  private static final String MOVED = "_assets/";
  private static final int MAX_FILES = 2000;
  private static final Pattern CSS_URL =
      Pattern.compile(
          "(?i)(?:url\\(|@import|image-set\\(|\\d(?:x|dppx)\\s*+,)\\s*+(?:[\"']|&quot;)((?:(?!&quot;)[^\"'\\n"
              + "])++)|url\\(\\s*+([^\"'()&][^\"'()]*+)");
  private static final Pattern CANDIDATE =
      Pattern.compile("\\G[\\s,]*+(\\S*[^\\s,])(?:,++|\\s[^,]*+|$)");
  private static final Pattern WHOLE = Pattern.compile("(?s)^\\s*+(.++)");
  private static final Pattern BELOW = Pattern.compile("(?:\\./)*+([^/:\\\\][^:\\\\]*+)");

  private final Function<String, Optional<Map.Entry<String, byte[]>>> files;
  private final Blobs blobs;
  private final Map<String, String> urls = new HashMap<>();
  private final Map<String, String> assets = new TreeMap<>();
  private final Map<String, String> moved = new TreeMap<>();
  private String pageUrl = "";

  /** {@code files} gives the type and the content at an absolute address. */
  public Packer(Function<String, Optional<Map.Entry<String, byte[]>>> files, Blobs blobs) {
    this.files = files;
    this.blobs = blobs;
  }

  /** {@code servedAsUtf8} says that a header, which a file lacks, gave the encoding. */
  public Repair.Portable pack(byte[] page, boolean xml, String url, boolean servedAsUtf8) {
    PageSource source = new PageSource(page, xml);
    pageUrl = url;
    boolean needsMark =
        servedAsUtf8 && !source.declaresUtf8() && source.text().chars().anyMatch(c -> c > 127);
    String markup = (needsMark ? "\u00ef\u00bb\u00bf" : "") + markup(source, url, "");
    return new Repair.Portable(blobs.put(markup.getBytes(ISO_8859_1)), xml, assets, moved);
  }

  private String markup(PageSource source, String url, String folder) {
    String text = source.text();
    List<Splice> splices = new ArrayList<>();
    Optional<Tag.Span> declared =
        source.tags().stream()
            .filter(tag -> tag.name().equals("base"))
            .flatMap(tag -> tag.attribute("href").stream())
            .findFirst();
    declared.ifPresent(span -> splices.add(span.remove(text)));
    String base = declared.map(span -> resolve(url, span.raw())).orElse(url);
    for (Tag tag : source.tags()) {
      int earlier = splices.size();
      for (Tag.Span span : tag.attributes()) {
        addressesIn(tag, span.name())
            .map(pattern -> rewrite(span.quotable(), pattern, base, folder))
            .filter(value -> !value.equals(span.quotable()))
            .ifPresent(value -> splices.add(span.set(value)));
        if (span.name().startsWith("on")) {
          keepNamed(span.raw(), base, folder);
        }
      }
      if (splices.size() > earlier) {
        // Neither holds for a file that is opened from a disk.
        Stream.of("integrity", "crossorigin")
            .flatMap(name -> tag.attribute(name).stream())
            .forEach(span -> splices.add(span.remove(text)));
      }
      if (tag.name().equals("style")) {
        splices.add(
            new Splice(
                tag.inside(),
                tag.end(),
                rewrite(text.substring(tag.inside(), tag.end()), CSS_URL, base, folder)));
      } else if (tag.name().equals("script")) {
        keepNamed(text.substring(tag.inside(), tag.end()), base, folder);
      }
    }
    return Splice.apply(text, splices);
  }

  private static Optional<Pattern> addressesIn(Tag tag, String attribute) {
    boolean loads =
        tag.name().matches("use|image")
            || (tag.name().equals("link")
                && tag.attribute("rel")
                    .filter(rel -> rel.raw().matches("(?is).*(stylesheet|icon|preload|manifest).*"))
                    .isPresent());
    return Optional.ofNullable(
        switch (attribute) {
          case "src", "poster", "background", "data", "data-src" -> WHOLE;
          case "href", "xlink:href" -> loads ? WHOLE : null;
          case "srcset", "imagesrcset", "data-srcset" -> CANDIDATE;
          case "style" -> CSS_URL;
          default -> null;
        });
  }

  private String rewrite(String text, Pattern addresses, String base, String folder) {
    List<Splice> splices = new ArrayList<>();
    addresses
        .matcher(text)
        .results()
        .forEach(
            found -> {
              int group = found.group(1) == null ? 2 : 1;
              String address = plain(found.group(group));
              if (!address.matches("(?is)(data:|#).*|") && !keep(address, base, folder)) {
                move(address, base, folder)
                    .ifPresent(
                        to -> splices.add(new Splice(found.start(group), found.end(group), to)));
              }
            });
    return Splice.apply(text, splices);
  }

  /** A script's addresses cannot be rewritten, so only the files that can stay are taken. */
  private void keepNamed(String script, String base, String folder) {
    WebFiles.namesIn(script).stream()
        .filter(name -> !WebFiles.isPage(name))
        .forEach(name -> keep(plain(name), base, folder));
  }

  private boolean keep(String address, String base, String folder) {
    Matcher below = BELOW.matcher(address.split("[?#]", 2)[0]);
    if (!below.matches() || WebFiles.mediaType(below.group(1)).isEmpty()) {
      return false;
    }
    String path = folder + decode(below.group(1));
    return Repair.Portable.allows(path) && take(resolve(base, address), path);
  }

  private Optional<String> move(String address, String base, String folder) {
    String url = resolve(base, address);
    return files
        .apply(url)
        .map(file -> newPath(url, file.getKey()))
        .filter(path -> take(url, path))
        .map(
            path -> {
              moved.put(address, path);
              String fragment =
                  address.contains("#")
                      ? address.substring(address.indexOf('#')).replaceAll("[^\\w#-]", "")
                      : "";
              return "../".repeat((int) folder.chars().filter(c -> c == '/').count())
                  + path
                  + fragment;
            });
  }

  /** Files of one folder stay together, since scripts find each other by name. */
  private static String newPath(String url, String type) {
    String[] parts = url.split("\\?", 2);
    int slash = parts[0].lastIndexOf('/');
    String name = parts[0].substring(slash + 1);
    String safe = name.replaceAll("[^\\w.-]|^\\.", "_");
    safe = safe.substring(Math.max(0, safe.length() - 80));
    String ending =
        WebFiles.mediaType(safe).isPresent()
            ? ""
            : "." + type.replaceAll(".*/|[+;].*|\\W", "").replace("javascript", "js");
    String apart =
        parts.length > 1 || !safe.equals(name) || name.isEmpty()
            ? Hashes.of(url).substring(0, 6) + "-"
            : "";
    return MOVED
        + Hashes.of(parts[0].substring(0, slash + 1)).substring(0, 6)
        + "/"
        + apart
        + safe
        + ending;
  }

  /** Whether the file at the address is now at the path. */
  private boolean take(String url, String path) {
    if (urls.containsKey(path)) {
      return url.equals(urls.get(path));
    }
    Map.Entry<String, byte[]> file = urls.size() < MAX_FILES ? files.apply(url).orElse(null) : null;
    if (file == null) {
      return false;
    }
    urls.put(path, url);
    String folder = path.substring(0, path.lastIndexOf('/') + 1);
    byte[] content = file.getValue();
    if (file.getKey().startsWith("text/css")) {
      content = rewrite(new String(content, ISO_8859_1), CSS_URL, url, folder).getBytes(ISO_8859_1);
    } else if (file.getKey().startsWith("text/html")) {
      content = markup(new PageSource(content), url, folder).getBytes(ISO_8859_1);
    } else if (file.getKey().contains("javascript")) {
      // Its imports start from its own folder, and its other addresses from the page's.
      keepNamed(new String(content, ISO_8859_1), url, folder);
      keepNamed(new String(content, ISO_8859_1), pageUrl, "");
    }
    assets.put(path, blobs.put(content));
    return true;
  }

  private static String plain(String raw) {
    byte[] bytes = raw.getBytes(ISO_8859_1);
    return Parser.unescapeEntities(TextFiles.isUtf8(bytes) ? new String(bytes, UTF_8) : raw, true)
        .strip();
  }

  private static String decode(String path) {
    try {
      return URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException strayPercentSign) {
      return path;
    }
  }

  /** As a browser would ask for it. */
  private static String resolve(String base, String address) {
    String url =
        org.jsoup.nodes.Document.createShell(base)
            .attr("href", address.split("#", 2)[0])
            .absUrl("href");
    return Pattern.compile("[^\\x21-\\x7e]+")
        .matcher(url)
        .replaceAll(odd -> URLEncoder.encode(odd.group(), UTF_8).replace("+", "%20"));
  }
}
