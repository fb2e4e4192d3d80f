/**
 * Visits live sites, and records their pages. No other code of a worker opens a connection to one.
 */
@NullMarked
package org.curbcut.crawl;

import org.jspecify.annotations.NullMarked;
