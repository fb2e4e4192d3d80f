/** The worker role: takes a task, stores its trace and row, and publishes its verdict. */
@NullMarked
package org.curbcut.worker;

import org.jspecify.annotations.NullMarked;
