package org.curbcut.probes.rule.image;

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
          "(?iu)(image|img|graphic|spacer|placeholder|untitled|alt|alt[ _-]?text|undefined|null"
              + "|bild|grafik|imagen|imagem|immagine|afbeelding|obrazek|изображение|画像|图片|이미지)"
              + "[ _-]?\\d*|\\[object Object]|\\{\\{.*}}|\\$\\{.*}");

  /** Words that could name an icon, but say nothing of a picture. */
  private static final Pattern GENERIC =
      Pattern.compile(
          "(?i)(an? )?(photo(graph)?|foto|picture|pic|banner|thumbnail|(hero|banner|product)"
              + " image|image (description|here))[ _-]?\\d*");

  private Alternatives() {}

  /** Whether it is the image's own file name, whole or with a stem that no person would write. */
  static boolean isNameOf(String name, String file) {
    return (file.contains(".") && name.equals(file.replace("%20", " ")))
        || (file.startsWith(name + ".") && name.contains("_") && !name.contains(" "));
  }

  static boolean isGeneric(String name) {
    return GENERIC.matcher(name).matches();
  }

  static boolean isFileName(String name) {
    return FILE.matcher(name).matches();
  }

  static boolean isPlaceholder(String name) {
    return PLACEHOLDER.matcher(name).matches();
  }
}
