package org.curbcut.dispatcher.prune;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.curbcut.core.FileTrees;
import org.curbcut.core.Hashes;
import org.curbcut.core.Home;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.PrivateFiles;
import org.curbcut.core.Settings;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.FolderStore;
import org.curbcut.core.store.ObjectStore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The folders in {@code reports/} of the home, where a run's files go unless the user names one.
 */
public final class DefaultReports {
  /** Says where the run is stored, if that is not the home's own folder store. */
  private static final String ORIGIN = ".store";

  private static final Logger LOG = LoggerFactory.getLogger(DefaultReports.class);

  private final Home home;

  public DefaultReports(Settings settings) {
    this.home = new Home(settings);
  }

  public Path folder(String run) {
    return home.reports().resolve(run);
  }

  /** Makes the run's folder, for its owner alone, if it can. */
  public Path create(RunStore run) {
    Path folder = folder(run.id());
    try {
      home.restrict();
      PrivateFiles.createFolder(folder);
      if (!run.location().equals(home.store().toString())) {
        PrivateFiles.restrict(Files.writeString(folder.resolve(ORIGIN), run.location()));
      }
    } catch (IOException e) {
      LOG.debug("Whoever writes the report will say that it cannot", e);
    }
    return folder;
  }

  /** Removes the reports of these runs, and of other runs that this store no longer has. */
  public Amount prune(ObjectStore store, Collection<String> going, boolean dryRun) {
    Set<String> runs = new HashSet<>(going);
    try (Stream<Path> folders = Files.list(home.reports())) {
      folders
          .map(folder -> String.valueOf(folder.getFileName()))
          // The report of `snippets` is its only result, and belongs to no stored run.
          .filter(id -> Home.REPORT.matcher(id).matches() && !id.startsWith("snippets-"))
          .filter(id -> wasIn(store, id))
          .forEach(runs::add);
    } catch (NoSuchFileException | NotDirectoryException none) {
      return Amount.NONE;
    } catch (IOException e) {
      throw InputException.unreadable("the reports in", home.reports(), e);
    }
    return runs.stream().map(id -> remove(id, dryRun)).reduce(Amount.NONE, Amount::plus);
  }

  /** The same home also keeps the reports of servers' runs, which must stay. */
  private boolean wasIn(ObjectStore store, String id) {
    try {
      return Files.readString(folder(id).resolve(ORIGIN)).equals(store.location())
          && !new RunStore(store, id).exists();
    } catch (IOException unmarked) {
      if (new RunStore(new FolderStore(home.store()), id).exists()
          || new RunStore(store, id).exists()) {
        return false;
      }
      // A server's report may lack the mark too. Its pages tell the two apart.
      String page = manifest(id).at("/pages/0/snapshot").asText();
      return Hashes.isHash(page) && new Blobs(store).size(page).isPresent();
    }
  }

  /** Removes a run's report, unless that folder has been given to another run with --out. */
  public Amount remove(String id, boolean dryRun) {
    Path folder = folder(id);
    if (!Files.exists(folder) || !manifest(id).path("id").asText(id).equals(id)) {
      return Amount.NONE;
    }
    Amount amount;
    try (Stream<Path> files = Files.walk(folder)) {
      amount =
          files
              .filter(Files::isRegularFile)
              .map(file -> new Amount(1, file.toFile().length()))
              .reduce(Amount.NONE, Amount::plus);
    } catch (IOException | UncheckedIOException removedByAnother) {
      amount = Amount.NONE;
    }
    if (!dryRun) {
      FileTrees.delete(folder);
      if (Files.exists(folder)) {
        throw new InputException(
            "Cannot remove the report " + folder + ". Make it writable, and then prune.");
      }
    }
    return amount;
  }

  private JsonNode manifest(String id) {
    try {
      return Json.MAPPER.readTree(folder(id).resolve("manifest.json").toFile());
    } catch (IOException missingOrForeign) {
      return Json.MAPPER.missingNode();
    }
  }
}
