/** Calls to language models, through LangChain4j. */
@NullMarked
package org.curbcut.worker.model;

import org.jspecify.annotations.NullMarked;
