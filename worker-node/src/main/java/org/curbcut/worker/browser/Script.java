package org.curbcut.worker.browser;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.curbcut.core.Resources;

/**
 * JavaScript from resource files, whose top-level {@code function} declarations a {@link Tab} can
 * call by name. It runs in an isolated world, with the library {@code curbcut} in scope (see {@code
 * curbcut.d.ts}). Its top-level variables are private, and last until the frame loads again.
 */
public final class Script {
  private static final Pattern FUNCTION = Pattern.compile("(?m)^(?:async )?function (\\w+)");

  private final String name;
  private final String source;

  private Script(String name, String source) {
    this.name = name;
    this.source = source;
  }

  /** The files, relative to the package of {@code owner}, joined into one scope. */
  public static Script of(Class<?> owner, String... files) {
    String body =
        Stream.of(files).map(file -> Resources.text(owner, file)).collect(Collectors.joining("\n"));
    String functions =
        FUNCTION.matcher(body).results().map(m -> m.group(1)).collect(Collectors.joining(","));
    return new Script(
        owner.getPackageName() + "/" + String.join("+", files),
        "(() => {" + body + "\nreturn {" + functions + "};})()");
  }

  /** A third party's bundle, which defines a global of the isolated world, followed by this. */
  public Script after(String bundle) {
    return new Script(name, "(() => {" + bundle + "\n;return " + source + ";})()");
  }

  String name() {
    return name;
  }

  /** An expression whose value is an object of the script's functions. */
  String source() {
    return source;
  }
}
