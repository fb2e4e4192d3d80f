/** The fixers, and the contract that they share. */
@NullMarked
package org.curbcut.worker.fix.fixer;

import org.jspecify.annotations.NullMarked;
