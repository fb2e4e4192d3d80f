package org.curbcut.report;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.StringReader;
import org.curbcut.core.Resources;

/** The report's Mustache templates. They escape every value, and take empty text as absent. */
final class Templates {
  private static final Mustache.Compiler COMPILER =
      Mustache.compiler()
          .emptyStringIsFalse(true)
          .withLoader(name -> new StringReader(source(name)));

  static final Template REPORT = COMPILER.compile(source("report"));
  static final Template ROW = COMPILER.compile(source("row"));
  static final Template FOLDED_ROW = COMPILER.compile(source("folded-row"));

  private Templates() {}

  /** Indentation is dropped, as it would be repeated for each of thousands of rows. */
  private static String source(String name) {
    return Resources.text(Templates.class, name + ".mustache").replaceAll("(?m)^ +", "");
  }
}
