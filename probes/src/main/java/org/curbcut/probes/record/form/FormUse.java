package org.curbcut.probes.record.form;

import java.util.List;

/**
 * What came of using a page's forms and buttons.
 *
 * @param visits one for each document
 * @param goodVisits with good values only, on a new load; made if {@link FormVisit#skippedAhead}
 * @param failures why documents could not be tried to the end
 */
public record FormUse(List<FormVisit> visits, List<FormVisit> goodVisits, List<String> failures) {}
