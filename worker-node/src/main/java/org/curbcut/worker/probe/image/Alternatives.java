package org.curbcut.worker.probe.image;

import java.util.regex.Pattern;

/** Recognises text that stands where an alternative should, and cannot be one. */
final class Alternatives {
  private static final Pattern FILE =
      Pattern.compile(
          "(?i)\\S+\\.(png|jpe?g|gif|webp|avif|bmp|svg|tiff?|ico|heic)(\\?\\S*)?"
              + "|(img|dsc[nf]?|pxl)[_-]?\\d{3,}[\\d_-]*");

  /** Not "photo" or "picture" alone: either can be the right name for an icon. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?i)(image|img|graphic|spacer|placeholder|untitled|alt|alt[ _-]?text|undefined|null)"
              + "[ _-]?\\d*|\\[object Object]|\\{\\{.*}}|\\$\\{.*}");

  private Alternatives() {}

  static boolean isFileName(String name) {
    return FILE.matcher(name).matches();
  }

  static boolean isPlaceholder(String name) {
    return PLACEHOLDER.matcher(name).matches();
  }
}
