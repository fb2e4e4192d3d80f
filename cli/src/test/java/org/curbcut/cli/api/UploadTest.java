package org.curbcut.cli.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.http.HttpServerOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.curbcut.cli.command.Curbcut;
import org.curbcut.cli.terminal.Terminal;
import org.curbcut.core.Hashes;
import org.curbcut.core.Settings;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.FolderStore;
import org.curbcut.core.store.ForwardingStore;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.prune.Pruner;
import org.curbcut.dispatcher.sweep.ModelOffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a client gives a server of the folder around a file. */
class UploadTest {
  @TempDir Path folder;
  private final Map<String, String> environment = new HashMap<>(System.getenv());

  private String write(String name, String content) throws IOException {
    return Hashes.of(Files.readAllBytes(Files.writeString(folder.resolve(name), content)));
  }

  private String submit(int status, String page, BareApi api) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    PrintStream out = new PrintStream(bytes, true, UTF_8);
    String[] words = {
      "audit", folder.resolve(page).toString(), "--detach", "--server=http://127.0.0.1:" + api.port
    };
    assertThat(Curbcut.execute(new Settings(environment), new Terminal(out, out, false), words))
        .as(() -> bytes.toString(UTF_8))
        .isEqualTo(status);
    return bytes.toString(UTF_8);
  }

  @Test
  void onlyUsedFilesAreUploadedAndOnlyScriptsNeedABrowser(@TempDir Path data) throws IOException {
    write("plain.html", "<img src=shown.png><a href=passport.png>Scan</a>");
    write("scripted.html", "<script>new Worker('work' + 'er.js')</script>");
    write("worker.js", "fetch('built' + '.json')");
    String shown = write("shown.png", "shown");
    String built = write("built.json", "[]");
    String passport = write("passport.png", "private");
    environment.put("CURBCUT_HOME", data.resolve("client").toString());
    FolderStore store = new FolderStore(data.resolve("server"));

    try (BareApi api = new BareApi(store, ModelOffer.NONE, new HttpServerOptions())) {
      submit(0, "scripted.html", api);
      environment.put("CURBCUT_BROWSER", data.resolve("none").toString());
      submit(0, "plain.html", api);
      assertThat(submit(2, "scripted.html", api)).contains("scripted.html", "browser", "--root");
    }

    assertThat(Stream.of(shown, built, passport).filter(new Blobs(store)::has))
        .containsExactly(shown, built);
  }

  @Test
  void aFileCostsFewRequestsAndIsSentAgainIfPruned(@TempDir Path data) throws IOException {
    write("index.html", "<p>Shop");
    List<String> files = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      files.add(write(i + ".css", "/* " + i + " */"));
    }
    environment.put("CURBCUT_HOME", data.resolve("client").toString());
    FolderStore store = new FolderStore(data.resolve("server"));
    Pruner pruner = new Pruner(store, new Settings(environment), Clock.systemUTC());
    AtomicInteger writes = new AtomicInteger();
    AtomicBoolean pruning = new AtomicBoolean();
    ObjectStore watched =
        new ForwardingStore(store) {
          @Override
          public void put(String key, byte[] content) {
            writes.incrementAndGet();
            if (pruning.get() && key.startsWith("holds/")) {
              pruner.prune(null, false);
            }
            super.put(key, content);
          }

          @Override
          public boolean putIfAbsent(String key, byte[] content) {
            writes.incrementAndGet();
            return super.putIfAbsent(key, content);
          }
        };

    try (BareApi api = new BareApi(watched, ModelOffer.NONE, new HttpServerOptions())) {
      submit(0, "", api);
      assertThat(writes).hasValueLessThan(130);

      files.add(write("new.css", "/* new */"));
      pruning.set(true);
      submit(0, "", api);
    }

    assertThat(files).allMatch(new Blobs(store)::has);
    assertThat(store.list("uploads")).isEmpty();
  }
}
