package org.curbcut.core.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.curbcut.core.FileTrees;
import org.curbcut.core.PrivateFiles;

/** Keeps each object as a file under the key that it would have in MinIO. */
public final class FolderStore implements ObjectStore {
  private static final int TRIES = 3;
  private static final Duration ABANDONED = Duration.ofMinutes(1);

  private final Path root;

  public FolderStore(Path root) {
    this.root = root;
  }

  @Override
  public void put(String key, byte[] content) {
    write(key, content, true);
  }

  @Override
  public boolean putIfAbsent(String key, byte[] content) {
    return write(key, content, false);
  }

  private boolean write(String key, byte[] content, boolean replace) {
    for (int tries = 1; ; tries++) {
      try {
        return write(file(key), content, replace);
      } catch (IOException e) {
        // Another process may have removed the folder or the draft in the meantime.
        if (!(e instanceof NoSuchFileException) || tries == TRIES) {
          throw new StoreException("write", key, location() + " (CURBCUT_HOME)", e);
        }
      }
    }
  }

  /** Writes beside the target and then links or renames, so a crash leaves no half object. */
  private static boolean write(Path target, byte[] content, boolean replace) throws IOException {
    Path draft =
        PrivateFiles.createFolder(requireNonNull(target.getParent()))
            .resolve("." + UUID.randomUUID());
    try {
      PrivateFiles.createFile(draft);
      Files.write(draft, content, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
      if (replace) {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.createLink(target, draft);
      }
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public Optional<byte[]> get(String key) {
    try {
      return Optional.of(Files.readAllBytes(file(key)));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    } catch (IOException e) {
      throw new StoreException("read", key, location(), e);
    }
  }

  @Override
  public boolean exists(String key) {
    // Files.isRegularFile says false for what we may not read, which a cleanup would take as gone.
    try {
      return Files.readAttributes(file(key), BasicFileAttributes.class).isRegularFile();
    } catch (AccessDeniedException e) {
      throw new StoreException("read", key, location(), e);
    } catch (IOException absent) {
      return false;
    }
  }

  @Override
  public Optional<Long> size(String key) {
    return exists(key) ? Optional.of(file(key).toFile().length()) : Optional.empty();
  }

  @Override
  public List<String> list(String folder) {
    try (Stream<Path> children = Files.list(file(folder))) {
      return children
          .map(child -> child.getFileName().toString())
          // A draft is no object, and nor is what an editor or a file manager has left.
          .filter(Keys::isValid)
          .sorted()
          .toList();
    } catch (NoSuchFileException | NotDirectoryException absent) {
      return List.of();
    } catch (IOException e) {
      throw new StoreException("list", folder, location(), e);
    }
  }

  @Override
  public Optional<Instant> modified(String key) {
    return attributes(key).map(found -> found.lastModifiedTime().toInstant());
  }

  @Override
  public void walk(String folder, Consumer<Entry> each) {
    for (String name : list(folder)) {
      String key = folder + "/" + name;
      BasicFileAttributes found = attributes(key).orElse(null);
      if (found != null && found.isDirectory()) {
        walk(key, each);
      } else if (found != null) {
        each.accept(new Entry(key, found.size(), found.lastModifiedTime().toInstant()));
      }
    }
  }

  private Optional<BasicFileAttributes> attributes(String key) {
    try {
      return Optional.of(Files.readAttributes(file(key), BasicFileAttributes.class));
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    } catch (IOException e) {
      throw new StoreException("read", key, location(), e);
    }
  }

  @Override
  public void delete(String key) {
    try {
      Files.deleteIfExists(file(key));
    } catch (IOException e) {
      throw new StoreException("delete", key, location(), e);
    }
  }

  @Override
  public void deleteFolder(String folder) {
    for (String name : list(folder)) {
      String key = folder + "/" + name;
      if (Files.isDirectory(file(key), LinkOption.NOFOLLOW_LINKS)) {
        deleteFolder(key);
      } else {
        delete(key);
      }
    }
    // What is left is no object: the folder itself, and the drafts of killed writers.
    FileTrees.delete(file(folder));
  }

  /** A young draft stays, or frequent cleanups could keep a large blob from ever being written. */
  @Override
  public void deleteDrafts(String folder) {
    try (DirectoryStream<Path> drafts = Files.newDirectoryStream(file(folder), ".*-*-*-*-*")) {
      long newest = System.currentTimeMillis() - ABANDONED.toMillis();
      for (Path draft : drafts) {
        if (draft.toFile().lastModified() < newest) {
          Files.deleteIfExists(draft);
        }
      }
    } catch (IOException e) {
      throw new StoreException("delete the drafts in", folder, location(), e);
    }
  }

  @Override
  public String location() {
    return root.toString();
  }

  private Path file(String key) {
    return root.resolve(Keys.checked(key));
  }
}
