package org.curbcut.core.page;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A page that is not stored yet, and is loaded from the user's folder to see what it asks for.
 *
 * @param folder as in a {@link Snapshot}
 * @param files gives the file at a decoded path from the root, and notes that it is used. It is
 *     called from many threads
 * @param linked the paths of the pages and pictures that are only linked to, which scripts may not
 *     fetch
 */
public record DiskPage(
    Path file,
    List<String> folder,
    Display display,
    Function<String, Optional<byte[]>> files,
    Set<String> linked) {}
