package org.curbcut.report.findings;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.curbcut.core.Hashes;
import org.curbcut.core.evidence.Unseen;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.row.Row;
import org.curbcut.core.run.Manifest;

/** Finds the pages of a run that were never seen. Give it the rows in any order. */
public final class UnseenPages implements Consumer<Row> {
  private final Manifest manifest;
  private final Map<String, Unseen> byPage = new HashMap<>();

  public UnseenPages(Manifest manifest) {
    this.manifest = manifest;
  }

  @Override
  public void accept(Row row) {
    row.unseen().ifPresent(unseen -> byPage.putIfAbsent(row.page(), unseen));
  }

  /**
   * In the manifest's order. A stub that leads to a page of the run hides nothing, and is left out.
   */
  public List<UnseenPage> list() {
    Set<String> stubs = stubsThatLeadHome();
    List<UnseenPage> pages = new ArrayList<>();
    for (Manifest.Page page : manifest.pages()) {
      Unseen unseen = byPage.get(page.id());
      if (unseen != null && !stubs.contains(page.id())) {
        pages.add(new UnseenPage(page.name(), unseen.kind(), unseen.cause(), unseen.remedy()));
      }
    }
    return pages;
  }

  /** Works back from the pages that stay put, so a loop of stubs is never reached. */
  private Set<String> stubsThatLeadHome() {
    Map<String, List<Manifest.Page>> byTarget = new HashMap<>();
    Deque<Manifest.Page> reached = new ArrayDeque<>();
    for (Manifest.Page page : manifest.pages()) {
      Unseen unseen = byPage.get(page.id());
      if (unseen == null || unseen.kind() != Unseen.Kind.REDIRECT) {
        reached.add(page);
      } else {
        unseen
            .targets()
            .forEach(
                target -> byTarget.computeIfAbsent(target, first -> new ArrayList<>()).add(page));
      }
    }
    Set<String> stubs = new HashSet<>();
    while (!byTarget.isEmpty() && !reached.isEmpty()) {
      for (Manifest.Page stub :
          requireNonNullElse(byTarget.remove(identity(reached.pop())), List.<Manifest.Page>of())) {
        if (stubs.add(stub.id())) {
          reached.add(stub);
        }
      }
    }
    return stubs;
  }

  /** As {@link org.curbcut.core.page.Snapshot#identity}, without reading the snapshot. */
  private static String identity(Manifest.Page page) {
    return Addresses.isWeb(page.name())
        ? Hashes.of(Addresses.canonical(page.name()))
        : page.sha256();
  }
}
