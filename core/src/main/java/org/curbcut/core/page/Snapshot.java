package org.curbcut.core.page;

import java.util.List;

/**
 * A saved page. Its own hash as a blob names everything that the browser can load for it.
 *
 * @param document the blob that holds the page's bytes
 * @param mediaType the type that the page is served as
 * @param folder the folders from the root down to the page; empty for a page in the root. They
 *     resolve relative addresses, and are never shown to a model
 * @param assets the blob that holds the {@link AssetIndex} of the root
 */
public record Snapshot(String document, String mediaType, List<String> folder, String assets) {}
