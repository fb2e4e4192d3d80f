package org.curbcut.crawl;

import java.util.List;
import java.util.Map;
import org.curbcut.core.page.Step;
import org.jspecify.annotations.Nullable;

/**
 * How to get into a site. None of it is stored.
 *
 * @param origins the only ones that headers and cookies are sent to
 * @param storageState the content of a Playwright storage state
 * @param login steps with their values filled in
 * @param anyCertificate whether a certificate that nobody vouches for is accepted
 */
public record Access(
    List<String> origins,
    Map<String, String> headers,
    Map<String, String> cookies,
    @Nullable String storageState,
    List<Step> login,
    boolean anyCertificate) {

  /** Whether the user means to be signed in. */
  boolean signsIn() {
    return !headers.isEmpty() || !cookies.isEmpty() || storageState != null || !login.isEmpty();
  }

  @Override
  public String toString() {
    return "Access to " + origins;
  }
}
