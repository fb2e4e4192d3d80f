package org.curbcut.probes.record.time;

import java.util.List;

/**
 * What happens as the clock runs. Each list has an entry for each document. Only declarations are
 * recorded of a page on which nothing can change by itself.
 */
public record PassingTime(
    List<Declarations> declarations, List<Watch> watches, List<LongWait> waits) {}
