package org.curbcut.core.store;

import java.util.regex.Pattern;

/** The rule for keys, shared by both stores so that neither accepts what the other cannot hold. */
final class Keys {
  private static final Pattern VALID = Pattern.compile("\\w[\\w.-]*(/\\w[\\w.-]*)*");

  private Keys() {}

  static boolean isValid(String key) {
    return VALID.matcher(key).matches();
  }

  static String checked(String key) {
    if (!isValid(key)) {
      throw new IllegalArgumentException("Not a valid object key: " + key);
    }
    return key;
  }
}
