package org.curbcut.crawl;

import org.curbcut.core.page.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * A live page, recorded.
 *
 * @param fault why it cannot be audited, which its rows will say; null if it can
 * @param html false if the address leads to something that is no page
 */
record RecordedPage(Snapshot snapshot, @Nullable String fault, boolean html, PageSummary summary) {}
