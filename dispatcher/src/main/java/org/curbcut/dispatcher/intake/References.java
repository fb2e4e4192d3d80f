package org.curbcut.dispatcher.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.curbcut.core.Json;
import org.curbcut.core.TextFiles;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.XmlDeclaration;
import org.jsoup.parser.Parser;
import org.jsoup.select.Evaluator;
import org.jsoup.select.QueryParser;
import org.jspecify.annotations.Nullable;

/**
 * What one file's markup or CSS refers to. Paths are decoded and start from the root. One that
 * leaves the root begins with {@code ../}.
 */
final class References {
  private static final int MAX_NESTING = 8;
  private static final Pattern ELSEWHERE = Pattern.compile("(?i)//|[a-z][a-z\\d+.-]*+:");
  private static final Pattern CANDIDATE =
      Pattern.compile("\\G[\\s,]*+(\\S*[^\\s,])(?:,++|\\s[^,]*+|$)");
  private static final Pattern LOADED_RELATION =
      Pattern.compile("(?i)stylesheet|icon|preload|manifest");
  private static final Pattern CODE = Pattern.compile("(?i)|module|.*(java|ecma|j|live)script.*");
  private static final Pattern REFRESH =
      Pattern.compile("(?i)^[\\s\\d.]++[;,]?\\s*+(?:url\\s*+=\\s*+)?[\"']?([^\"']++)");
  private static final Pattern SHEET = Pattern.compile("href\\s*+=\\s*+[\"']([^\"']++)");
  private static final Evaluator OPENS_PANEL =
      QueryParser.parse("[role=tab], [aria-controls], [aria-haspopup], [aria-expanded]");
  private static final Set<String> WITH_SOURCE =
      Set.of(
          "img", "image", "script", "iframe", "frame", "embed", "video", "audio", "source", "track",
          "input");

  /** The files that it loads. */
  final Set<String> used = new LinkedHashSet<>();

  /** Where its links and forms lead. */
  final Set<String> linked = new LinkedHashSet<>();

  /** Those of them that are the content of a tab or a popup, which a script brings in. */
  final Set<String> panels = new LinkedHashSet<>();

  /** Where it goes by itself, which it may do only in a frame. */
  final Set<String> redirects = new LinkedHashSet<>();

  /** Addresses in custom properties, as written. They start from the sheet that uses them. */
  final Set<String> inVariables = new LinkedHashSet<>();

  /** Whether it has a script that may load more. */
  boolean scripted;

  References(String path, String mediaType, byte[] content) {
    if (mediaType.endsWith("/css")) {
      readCss(TextFiles.decode(content), path);
    } else if (mediaType.endsWith("javascript")) {
      readScript(TextFiles.decode(content));
    } else {
      Parser parser = mediaType.endsWith("+xml") ? Parser.xmlParser() : Parser.htmlParser();
      try {
        readMarkup(Jsoup.parse(new ByteArrayInputStream(content), null, "", parser), path, 0);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Whether a file of this type can refer to others. */
  static boolean areIn(String mediaType) {
    return mediaType.matches("text/(css|html|javascript)|.*\\+xml");
  }

  private void readMarkup(Document document, @Nullable String path, int depth) {
    Element declared = document.selectFirst("base[href]");
    String base = declared == null ? path : resolve(path, declared.attr("href")).orElse(null);
    for (var node : document.childNodes()) {
      if (node instanceof XmlDeclaration instruction) {
        SHEET.matcher(instruction.toString()).results().forEach(m -> use(base, m.group(1)));
      }
    }
    for (Element element : document.getAllElements()) {
      String tag = element.normalName().replaceFirst(".*:", "");
      for (Attribute attribute : element.attributes()) {
        readAttribute(element, tag, attribute, base);
      }
      switch (tag) {
        case "style" -> readCss(element.data() + element.wholeText(), base);
        case "script" -> readScriptElement(element, base);
        case "meta" -> {
          if (element.attr("http-equiv").equalsIgnoreCase("refresh")) {
            REFRESH
                .matcher(element.attr("content"))
                .results()
                .forEach(to -> resolve(base, to.group(1)).ifPresent(redirects::add));
          }
        }
        case "iframe" -> {
          if (element.hasAttr("srcdoc") && depth < MAX_NESTING) {
            readMarkup(Jsoup.parse(element.attr("srcdoc")), base, depth + 1);
          }
        }
        default -> {}
      }
    }
  }

  private void readAttribute(
      Element element, String tag, Attribute attribute, @Nullable String base) {
    String name = attribute.getKey().toLowerCase(Locale.ROOT);
    String value = attribute.getValue();
    if (name.startsWith("on")
        || value.stripLeading().regionMatches(true, 0, "javascript:", 0, 11)) {
      readScript(value.replaceFirst("(?i)^\\s*javascript:", ""));
      return;
    }
    switch (name) {
      case "src" -> useIf(WITH_SOURCE.contains(tag), base, value);
      case "poster" -> useIf(tag.equals("video"), base, value);
      case "data" -> useIf(tag.equals("object"), base, value);
      case "action", "formaction" -> resolve(base, value).ifPresent(linked::add);
      case "background" -> use(base, value);
      case "srcset", "imagesrcset" ->
          CANDIDATE.matcher(value).results().forEach(each -> use(base, each.group(1)));
      case "href", "xlink:href" -> {
        switch (tag) {
          case "a", "area" -> {
            Optional<String> target = resolve(base, value);
            target.ifPresent(linked::add);
            target.filter(path -> element.is(OPENS_PANEL)).ifPresent(panels::add);
          }
          case "link" ->
              useIf(
                  LOADED_RELATION.matcher(element.attr("rel")).find()
                      && !element.attr("as").equalsIgnoreCase("document"),
                  base,
                  value);
          case "use", "image", "feimage", "script" -> use(base, value);
          default -> {}
        }
      }
      case "style",
          "fill",
          "stroke",
          "filter",
          "mask",
          "clip-path",
          "cursor",
          "marker-start",
          "marker-mid",
          "marker-end" ->
          readCss(value, base);
      default -> {}
    }
  }

  private void readScriptElement(Element script, @Nullable String base) {
    String type = script.attr("type").strip();
    String text = script.data() + script.wholeText();
    if (CODE.matcher(type).matches()) {
      readScript(text);
      scripted |= script.attr("src").startsWith("data:");
    } else if (type.equalsIgnoreCase("importmap")) {
      try {
        JsonNode map = Json.MAPPER.readTree(text);
        map.path("imports").forEach(address -> use(base, address.asText()));
        map.path("scopes").forEach(scope -> scope.forEach(address -> use(base, address.asText())));
      } catch (JsonProcessingException e) {
        // The browser ignores a malformed map too.
      }
    }
  }

  private void readScript(String code) {
    scripted = scripted || Scripts.mayLoadFiles(code);
  }

  private void readCss(String css, @Nullable String base) {
    CssAddresses.find(css, address -> use(base, address), inVariables::add);
  }

  private void useIf(boolean loads, @Nullable String base, String address) {
    if (loads) {
      use(base, address);
    }
  }

  private void use(@Nullable String base, String address) {
    if (!address.isBlank() && !address.stripLeading().startsWith("#")) {
      resolve(base, address).ifPresent(used::add);
    }
  }

  /**
   * The path that an address leads to; empty if that is on another site.
   *
   * @param base null if it is itself on another site
   */
  static Optional<String> resolve(@Nullable String base, String address) {
    if (base == null || ELSEWHERE.matcher(address.stripLeading()).lookingAt()) {
      return Optional.empty();
    }
    String path = address.strip().replaceAll("(?s)[?#].*|[\\t\\r\\n]", "").replace('\\', '/');
    if (path.isEmpty()) {
      return Optional.of(base);
    }
    Deque<String> steps =
        new ArrayDeque<>(path.startsWith("/") ? List.of("") : List.of(base.split("/", -1)));
    steps.removeLast();
    String last = "";
    for (String written : path.split("/", -1)) {
      last = decode(written);
      if (last.equals("..") && !steps.isEmpty() && !steps.getLast().equals("..")) {
        steps.removeLast();
      } else if (!last.isEmpty() && !last.equals(".")) {
        steps.add(last);
      }
    }
    if (last.matches("\\.{0,2}")) {
      steps.add("");
    }
    return Optional.of(String.join("/", steps));
  }

  private static String decode(String segment) {
    try {
      return URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException strayPercentSign) {
      return segment;
    }
  }
}
