/** The fixers, and the contract that they share. */
@NullMarked
package org.curbcut.repair.fixer;

import org.jspecify.annotations.NullMarked;
