package org.curbcut.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.StringReader;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.Resources;

/** The report's Mustache templates. They escape every value, and take empty text as absent. */
public final class Templates {
  private static final Mustache.Compiler COMPILER =
      Mustache.compiler()
          .emptyStringIsFalse(true)
          .withLoader(name -> new StringReader(source(name)));

  static final Template REPORT = named("report");
  static final Template ROW = named("row");
  static final Template FOLDED_ROW = named("folded-row");

  private Templates() {}

  public static Template named(String name) {
    return COMPILER.compile(source(name));
  }

  /** These style sheets as one, and the hash by which a page's policy allows it, for a template. */
  public static Map<String, Object> styled(String... sheets) {
    String style =
        Stream.of(sheets)
            .map(name -> Resources.text(Templates.class, name + ".css"))
            .collect(Collectors.joining())
            .replace("\r\n", "\n");
    byte[] hash = HexFormat.of().parseHex(Hashes.of(style.getBytes(UTF_8)));
    return new HashMap<>(
        Map.of("style", style, "styleHash", Base64.getEncoder().encodeToString(hash)));
  }

  /** Indentation is dropped, as it would be repeated for each of thousands of rows. */
  private static String source(String name) {
    return Resources.text(Templates.class, name + ".mustache").replaceAll("(?m)^ +", "");
  }
}
