/** The WCAG success criteria, and the data that says how each is audited. */
@NullMarked
package org.curbcut.core.criteria;

import org.jspecify.annotations.NullMarked;
