/**
 * Chromium, and the tabs in which saved pages are loaded, cut off from the network and the host.
 */
@NullMarked
package org.curbcut.browser;

import org.jspecify.annotations.NullMarked;
