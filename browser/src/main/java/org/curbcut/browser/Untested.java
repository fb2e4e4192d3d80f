package org.curbcut.browser;

import org.jspecify.annotations.Nullable;

/**
 * A request of a replay that got no answer of the site's own, or none that tells anything.
 *
 * @param request its method and address
 * @param trouble what became of it though it was allowed; null if it was held back
 */
public record Untested(String request, @Nullable String trouble) {}
