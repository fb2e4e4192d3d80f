package org.curbcut.core.page;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A saved page. Its own hash as a blob names everything that the browser can load for it.
 *
 * @param document the blob that holds the page's bytes
 * @param mediaType the type that the page is served as
 * @param folder the folders from the root down to the page; empty for a page in the root. They
 *     resolve relative addresses, and are never shown to a model
 * @param assets the blob that holds the {@link AssetIndex} of the root
 * @param site the blob that holds the page's {@link Site}; null if it stands alone
 */
public record Snapshot(
    String document, String mediaType, List<String> folder, String assets, @Nullable String site) {
  /** A page that stands alone. */
  public Snapshot(String document, String mediaType, List<String> folder, String assets) {
    this(document, mediaType, folder, assets, null);
  }

  /** This page as a member of a site. */
  public Snapshot in(String site) {
    return new Snapshot(document, mediaType, folder, assets, site);
  }
}
