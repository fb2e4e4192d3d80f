/** An auditor's decisions, which outlive runs. */
@NullMarked
package org.curbcut.core.review;

import org.jspecify.annotations.NullMarked;
