package org.curbcut.server.web;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.curbcut.core.run.Manifest;
import org.curbcut.report.repair.RepairFiles;

/** Starts the repair of a run's page, and shows and hands out a finished one. */
record RepairScreen(ViewedRun run, WebBackend backend) {
  private record Listed(String id, String name) {}

  WebResponse show() {
    List<Manifest.Page> pages = run.findings().manifest().pages();
    Optional<RepairFiles> done = RepairFiles.of(run.store(), pages.get(0));
    return run.screen("repair", "Repair", "/repair")
        .with("runId", run.store().id())
        .with("first", pages.get(0).id())
        .with("reportHtml", done.map(files -> files.body(blob -> "/shots/" + blob)).orElse(""))
        .with("failed", done.isEmpty() && run.store().brief().repairs())
        .with(
            "pages",
            ListPage.of(
                pages.stream().map(page -> new Listed(page.id(), page.name())).toList(),
                run.query(),
                "pages"))
        .answer(200);
  }

  Optional<WebResponse> start(String id) {
    return page(id).map(page -> WebResponse.seeOther("/runs/" + backend.repair(page)));
  }

  Optional<WebResponse> download(String id) throws IOException {
    RepairFiles files = page(id).flatMap(page -> RepairFiles.of(run.store(), page)).orElse(null);
    return files == null
        ? Optional.empty()
        : Optional.of(
            new WebResponse(200, "application/zip", files.zip())
                .with(
                    "Content-Disposition",
                    "attachment; filename=\"" + run.store().id() + "-fixed.zip\""));
  }

  private Optional<Manifest.Page> page(String id) {
    return run.findings().manifest().pages().stream()
        .filter(page -> page.id().equals(id))
        .findFirst();
  }
}
