package org.curbcut.browser;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.curbcut.core.InputException;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.DiskPage;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.page.WebFiles;

/** The address space of a page that is not stored yet. It has the addresses of a saved one. */
final class DiskSite implements StoredSite {
  private final DiskPage page;
  private final Function<String, Optional<byte[]>> files;
  private final Snapshot snapshot;
  private final Set<String> unstored = ConcurrentHashMap.newKeySet();

  DiskSite(DiskPage page) {
    this.page = page;
    this.files = page.files();
    this.snapshot =
        new Snapshot("", WebFiles.pageType(page.file().toString()), page.folder(), "")
            .on(page.display());
  }

  @Override
  public Snapshot snapshot() {
    return snapshot;
  }

  @Override
  public String pageUrl() {
    return SavedSite.ORIGIN + SavedSite.pagePath(page.folder());
  }

  @Override
  public byte[] source() {
    try {
      return Files.readAllBytes(page.file());
    } catch (IOException e) {
      throw InputException.unreadable("the page", page.file(), e);
    }
  }

  @Override
  public boolean hasFilesOf(StoredSite other) {
    return other instanceof DiskSite disk
        && files.equals(disk.files)
        && page.folder().equals(disk.page.folder());
  }

  @Override
  public Optional<Snapshot> page(String url) {
    return Optional.empty();
  }

  @Override
  public Optional<Reply> receive(PageRequest request) {
    return request.url().startsWith(SavedSite.ORIGIN + "/")
            && (!request.isUse() || followsLink(request))
            && !isPage(request.url())
        ? Optional.of(Reply.MISSING)
        : StoredSite.super.receive(request);
  }

  /** Scripts that speed up navigation fetch whatever links lead to. */
  private boolean followsLink(PageRequest request) {
    return request.isFetch() && page.linked().contains(pathOf(request.url()));
  }

  private String pathOf(String url) {
    String asked = SavedSite.realPath(page.folder(), Addresses.path(url));
    return WebFiles.mediaType(asked).isPresent() ? asked : WebFiles.indexOf(asked);
  }

  @Override
  public Optional<Reply> answer(String method, String url, String body) {
    if (!url.startsWith(SavedSite.ORIGIN + "/")) {
      return Optional.empty();
    }
    if (isPage(url)) {
      return Optional.of(reply(snapshot.mediaType(), source()));
    }
    String path = pathOf(url);
    unstored.add(path);
    return Optional.of(
        files
            .apply(path)
            .map(bytes -> reply(WebFiles.mediaType(path).orElseThrow(), bytes).cacheable())
            .orElse(Reply.MISSING));
  }

  @Override
  public Set<String> unstored() {
    return unstored;
  }

  private boolean isPage(String url) {
    return Addresses.path(url).equals(SavedSite.pagePath(page.folder()));
  }

  private static Reply reply(String mediaType, byte[] bytes) {
    return new Reply(
        200, Map.of("content-type", new SavedSite.Content(mediaType, bytes).type), bytes);
  }
}
