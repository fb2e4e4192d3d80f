/** Calls to language models, through LangChain4j. */
@NullMarked
package org.curbcut.judge.model;

import org.jspecify.annotations.NullMarked;
