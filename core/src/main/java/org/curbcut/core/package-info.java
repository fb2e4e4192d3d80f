/** What every module shares: settings, JSON, hashes and the error for bad input. */
@NullMarked
package org.curbcut.core;

import org.jspecify.annotations.NullMarked;
