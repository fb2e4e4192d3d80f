package org.curbcut.core.secret;

import java.util.List;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.store.Blobs;

/** The tokens that an earlier release left in a run's live pages, and so in its rows. */
public final class StoredTokens {
  private final Secrets secrets = Secrets.repeatable();
  private final boolean none;

  public StoredTokens(Manifest manifest, Blobs blobs) {
    List<String> found =
        manifest.pages().stream()
            .filter(page -> Addresses.isWeb(page.name()))
            .map(Manifest.Page::sha256)
            .distinct()
            .flatMap(
                blob ->
                    PageTokens.ofSavedPage().read("text/html", blobs.get(blob)).found().stream())
            .toList();
    found.forEach(secrets::add);
    none = found.isEmpty();
  }

  public boolean isEmpty() {
    return none;
  }

  public String scrub(String text) {
    return none ? text : secrets.scrub(text);
  }
}
