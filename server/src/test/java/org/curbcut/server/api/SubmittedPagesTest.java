package org.curbcut.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.curbcut.core.InputException;
import org.curbcut.core.page.Display;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.FolderStore;
import org.curbcut.dispatcher.sweep.StrictJson;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SubmittedPagesTest {
  @TempDir Path home;

  private static Manifest.Page submit(Blobs blobs, String viewport, String content) {
    String body =
        "{'viewport': '%s', 'color_scheme': 'dark', 'pages': [{'name': 'a.html', 'site': 's', %s}]}"
            .formatted(viewport, content)
            .replace('\'', '"');
    return new SubmittedPages(
            StrictJson.read(body.getBytes(UTF_8), RunSubmission.class, "It"), blobs)
        .store()
        .get(0);
  }

  @Test
  void aSubmissionChoosesTheDisplayOfPagesThatAreNoSnapshots() {
    Blobs blobs = new Blobs(new FolderStore(home));
    Manifest.Page page = submit(blobs, "390x844", "'html': '<p>Hi'");

    assertThat(blobs.getRecord(page.snapshot(), Snapshot.class).display())
        .isEqualTo(new Display(390, 844, Display.Scheme.DARK))
        .isEqualTo(page.display());
    assertThatThrownBy(() -> submit(blobs, "wide", "'html': '<p>Hi'"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("such as 390x844");
    assertThatThrownBy(() -> submit(blobs, "390x844", "'snapshot': '" + page.snapshot() + "'"))
        .hasMessageContaining("names its own display");
  }
}
