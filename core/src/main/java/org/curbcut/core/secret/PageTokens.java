package org.curbcut.core.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.secret.Candidates.Place;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;

/**
 * Finds a session's tokens in the files of one page. It reads each value with its name and its
 * place, and {@link Candidates} judges them.
 */
public final class PageTokens {
  private static final int MAX_NESTING = 2;
  private static final int NAME_REACH = 80;
  private static final String VALUE = "(" + TokenShapes.CHARACTERS + ")";
  private static final Pattern QUOTED =
      Pattern.compile("[\"'`]((?i:bearer|token) )?" + VALUE + "(?=[\"'`](?!:))");
  private static final Pattern NAME_BEFORE =
      Pattern.compile("(?<![\\w$-])([\\w$-]++)[\"'`\\]]*+\\s*+([:=,(])[\\s\\[]*+\\z");
  private static final Pattern PARAMETER = Pattern.compile("[?&;#]([\\w.\\[\\]-]{1,60}+)=" + VALUE);
  private static final Pattern IN_PATH =
      Pattern.compile(
          "/(?:\\(S\\(|(?:\\w{0,12}token|(?:form_)?key|sid|session|csrf|nonce|invite|(?:password.)?reset(?:/\\w{1,8})?)/)([\\w-]{16,}+)(?!\\.)");
  private static final Pattern FIELD_TAG = Pattern.compile("(?i)<(?:input|meta)\\s");

  /** Joomla's token is the name of a hidden field, whose value is 1. */
  private static final Pattern TOKEN_AS_NAME = Pattern.compile("[\\da-f]{32,64}");

  private final Candidates candidates;

  private PageTokens(boolean live) {
    candidates = new Candidates(live);
  }

  /** For a recording, in which a value is replaced in every file alike, so that doubt is cheap. */
  public static PageTokens ofLivePage() {
    return new PageTokens(true);
  }

  /** For a page whose files are changed one by one. Outside its fields, a token needs a name. */
  static PageTokens ofSavedPage() {
    return new PageTokens(false);
  }

  /** Whether files of this media type can hold a token as text. */
  public static boolean isText(String type) {
    return !type.matches("(?s)(audio|video|font)/.*|image/(?!svg).*|application/(wasm|.*font).*");
  }

  /** Reads a file of this media type, which may be empty. */
  public PageTokens read(String type, byte[] content) {
    if (!isText(type)) {
      return this;
    }
    String text = Utf16.narrow(new String(content, ISO_8859_1));
    String start = text.stripLeading();
    if (type.contains("script") || type.contains("css")) {
      readData(text, Place.CODE, 0);
    } else if (start.startsWith("{") || start.startsWith("[") || type.contains("json")) {
      readData(text, Place.DATA, 0);
    } else if (type.contains("html") || start.startsWith("<")) {
      readMarkup(text, 0);
    } else {
      candidates.note("", text.strip(), Place.DATA);
      readData("&" + text, Place.CODE, 0);
    }
    return this;
  }

  /** Reads an address that a page asked for or was sent to. */
  public PageTokens readAddress(String url) {
    candidates.notePath(Addresses.withoutQuery(url).split(";", 2)[0]);
    readAddresses(url, Place.QUERY);
    return this;
  }

  /** Reads a header of a response. */
  public PageTokens readHeader(String name, String value) {
    candidates.note(name, value, TokenNames.isSecret(name) ? Place.FIELD : Place.CODE);
    readAddresses(value, Place.QUERY);
    return this;
  }

  private void readMarkup(String markup, int nesting) {
    Jsoup.parse(markup)
        .traverse(
            (node, depth) -> {
              if (node instanceof Element element) {
                readElement(element, nesting);
              } else if (node instanceof DataNode data) {
                readData(
                    data.getWholeData(),
                    data.parentNameIs("style") ? Place.CODE : Place.DATA,
                    nesting);
              } else if (node instanceof Comment comment) {
                readData(comment.getData(), Place.CODE, nesting);
              }
            });
  }

  private void readElement(Element element, int nesting) {
    String label = element.hasAttr("name") ? element.attr("name") : element.id();
    if (TokenNames.isSecret(element.id())) {
      label = element.id();
    }
    if (element.attr("type").equalsIgnoreCase("hidden") && TOKEN_AS_NAME.matcher(label).matches()) {
      candidates.note("token", label, Place.FIELD);
    }
    for (Attribute attribute : element.attributes()) {
      String name = attribute.getKey();
      String value = attribute.getValue();
      switch (name) {
        case "id", "class", "name", "for" -> candidates.noteIdentifiers(value);
        case "href", "src", "srcset", "action", "poster" -> {
          if (value.startsWith("javascript:")) {
            readData(value, Place.DATA, nesting);
          } else if (!value.startsWith("data:")) {
            readAddress(value);
          }
        }
        case "value", "content" -> {
          boolean hidden =
              element.attr("type").equalsIgnoreCase("hidden")
                  || element.hasAttr("hidden")
                  || element.nameIs("meta");
          candidates.note(
              label.isEmpty() ? element.attr("property") : label,
              value,
              hidden ? Place.FIELD : element.nameIs("option") ? Place.CODE : Place.DATA);
          readData(value, Place.DATA, nesting);
        }
        default -> {
          candidates.note(
              name,
              value,
              name.startsWith("data-") || name.equals("nonce") ? Place.DATA : Place.CODE);
          readData(value, Place.DATA, nesting);
        }
      }
    }
    String text = element.ownText();
    candidates.note(label.isEmpty() ? element.normalName() : label, text, Place.CODE);
    readAddresses(text, Place.CODE);
  }

  /** Reads JSON or a script, with the addresses and the markup in its strings. */
  private void readData(String written, Place place, int nesting) {
    if (written.length() < 10) {
      return;
    }
    String text = Unescaped.plain(written);
    Matcher quoted = QUOTED.matcher(text);
    while (quoted.find()) {
      String value = quoted.group(2);
      if (!TokenShapes.DIGIT_OR_LONG_RUN.matcher(value).find()
          && !TokenShapes.isRandom(value)
          && (place == Place.CODE || !TokenShapes.MIXED_CASE.matcher(value).matches())) {
        continue;
      }
      String before = text.substring(Math.max(0, quoted.start() - NAME_REACH), quoted.start());
      Matcher named = NAME_BEFORE.matcher(before);
      boolean hasName = named.find();
      String name = hasName ? named.group(1) : "";
      if (quoted.group(1) != null
          || (TokenShapes.SHORT_NONCE.matcher(value).matches() && before.contains("once"))) {
        name = "token";
      } else if (hasName && name.matches("val(ue)?|content")) {
        // Such as {"name": "csrf", "value": "…"}, or field.token.value = "…".
        name = before.substring(0, named.start());
      }
      // What follows a name in a list or a call need not be its value.
      boolean loose = hasName && ",(".contains(named.group(2)) && !TokenShapes.isRandom(value);
      candidates.note(loose ? "" : name, value, place);
    }
    readAddresses(written, place == Place.CODE ? Place.CODE : Place.QUERY);
    if (nesting < MAX_NESTING && FIELD_TAG.matcher(text).find()) {
      readMarkup(text, nesting + 1);
    }
  }

  /** Finds the tokens in any addresses in a text, and JSON Web Tokens. */
  private void readAddresses(String written, Place place) {
    if (written.length() < 10) {
      return;
    }
    for (Unescaped layer : Unescaped.layers(written)) {
      PARAMETER
          .matcher(layer.text)
          .results()
          // In code, this may be an assignment after a semicolon.
          .filter(found -> place != Place.CODE || TokenShapes.isRandom(found.group(2)))
          .filter(found -> !found.group().startsWith(";") || found.group(1).matches("(?i).*id"))
          .forEach(
              found -> candidates.note(found.group(1), Unescaped.plain(found.group(2)), place));
      IN_PATH
          .matcher(layer.text)
          .results()
          .forEach(found -> candidates.note("token", found.group(1), Place.CODE));
      if (layer.text.contains(".eyJ")) {
        // Pages read the other parts, which open nothing without the signature.
        TokenShapes.JWT
            .matcher(layer.text)
            .results()
            .forEach(jwt -> candidates.noteSignature(jwt.group(1)));
      }
    }
  }

  /** In the order in which they were met. */
  List<String> found() {
    return candidates.tokens();
  }

  /** Only those whose names leave no doubt. */
  List<String> foundOfSession() {
    return candidates.tokensOfSession();
  }
}
