package org.curbcut.browser;

import java.util.regex.Pattern;

/** What a child process may know of our environment, which also holds API keys and S3 secrets. */
final class ChildEnvironment {
  private static final Pattern LOCAL =
      Pattern.compile(
          "PATH|HOME|USER|LOGNAME|LANG|LANGUAGE|LC_[A-Z]+|TZ|TMPDIR|TMP|TEMP|LD_LIBRARY_PATH"
              + "|FONTCONFIG_(PATH|FILE)|XDG_(CACHE|CONFIG|DATA)_HOME|XDG_DATA_DIRS"
              + "|CHROME_DEVEL_SANDBOX|PLAYWRIGHT_BROWSERS_PATH"
              + "|SYSTEMROOT|WINDIR|USERPROFILE|LOCALAPPDATA",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern DOWNLOADS =
      Pattern.compile(
          "(HTTP|HTTPS|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|PLAYWRIGHT_DOWNLOAD_HOST",
          Pattern.CASE_INSENSITIVE);

  private ChildEnvironment() {}

  /** For the driver, and through it the browser. */
  static void restrict(ProcessBuilder child) {
    child.environment().keySet().removeIf(name -> !LOCAL.matcher(name).matches());
  }

  /** For an installer, which also needs to know the way to the network. */
  static void restrictInstaller(ProcessBuilder child) {
    child
        .environment()
        .keySet()
        .removeIf(name -> !LOCAL.matcher(name).matches() && !DOWNLOADS.matcher(name).matches());
  }
}
