package org.curbcut.core.review;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.curbcut.core.Settings;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.store.FolderStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewsTest {
  @TempDir Path folder;

  private Reviews of(String project) {
    Manifest.Page page =
        new Manifest.Page("p1", "public/index.html", "ab", "cd", null, List.of("1.1.1"));
    return new Reviews(
        new FolderStore(folder),
        new Manifest(
            "r", Instant.EPOCH, "0", "audit", "public", null, false, List.of(page), project));
  }

  private static Decision rejection(String finding) {
    return new Decision(
        Decision.Kind.REJECT, finding, "1.1.1", "", "", null, "", "No.", "r", Instant.EPOCH);
  }

  @Test
  void projectsThatNameTheirPagesAlikeShareOnlyTheDecisionsOnRunsOfNoProject() {
    of(null).add(rejection("old"));
    of("shop").add(rejection("new"));

    assertThat(of("shop").all()).extracting(Decision::subject).containsExactly("old", "new");
    assertThat(of("blog").all()).extracting(Decision::subject).containsExactly("old");
  }

  @Test
  void onlyARelativeNameNeedsAProject() {
    Settings named = new Settings(Map.of("CURBCUT_PROJECT", "shop"));

    assertThat(Reviews.projectOf("public", new Settings(Map.of()))).isNotNull();
    assertThat(Reviews.projectOf("public", named)).isEqualTo("shop");
    assertThat(Reviews.projectOf(folder.toString(), named)).isNull();
    assertThat(Reviews.projectOf("https://shop.test/", named)).isNull();
  }
}
