package org.curbcut.core.page;

import java.util.List;

/**
 * The pages that are compared with one another.
 *
 * @param members each as if it stood alone, since it cannot hold the hash of this record
 */
public record Site(List<Snapshot> members) {}
