package org.curbcut.browser;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.curbcut.core.Resources;

/**
 * An ES module whose exported functions a {@link Tab} can call by name. It runs in an isolated
 * world, and its top-level variables last until the frame loads again.
 *
 * <p>The build bundles each Maven module's {@code src/main/js}. A class finds the scripts of its
 * own Maven module.
 *
 * @param bundle the resource that holds the module
 * @param module its path under {@code src/main/js/isolated}, less the extension
 * @param before resources of third parties that define globals which the module needs
 * @param lasting whether its variables outlive {@link Tab#restWithinScope}
 */
public record Script(String bundle, String module, List<String> before, boolean lasting) {
  static final String LIBRARY = resource(Script.class, "library");

  private static final Map<String, String> TEXTS = new ConcurrentHashMap<>();

  public static Script of(Class<?> owner, String module) {
    return new Script(resource(owner, "isolated"), module, List.of(), false);
  }

  /** This module, evaluated after a third party's script. */
  public Script after(String resource) {
    return new Script(bundle, module, List.of(resource), lasting);
  }

  /** This module in a copy of its bundle that is kept from one state of the page to the next. */
  public Script acrossStates() {
    return new Script(bundle, module, before, true);
  }

  /**
   * A file of {@code src/main/js/standalone}, which needs no library and can run in any world, as
   * an expression whose value holds its exports.
   */
  public static String standalone(Class<?> owner, String name) {
    return "(" + function(resource(owner, "standalone/" + name)) + ")()";
  }

  /** A function that takes the library, evaluates a bundle and returns its exports. */
  static String function(String bundle) {
    return "function (library) { const require = () => library; var exported; %s\nreturn exported; }"
        .formatted(text(bundle));
  }

  /** The text of a resource, which is read once. */
  public static String text(String resource) {
    return TEXTS.computeIfAbsent(resource, name -> Resources.text(Script.class, name));
  }

  private static String resource(Class<?> owner, String name) {
    return "/org/curbcut/%s/js/%s.js".formatted(owner.getPackageName().split("\\.", 4)[2], name);
  }
}
