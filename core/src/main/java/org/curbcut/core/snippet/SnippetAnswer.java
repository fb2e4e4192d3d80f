package org.curbcut.core.snippet;

import java.util.List;

/**
 * What a reply says that a fragment breaks.
 *
 * @param answered whether it names criteria, or says that there are none
 * @param wellFormed whether the whole reply is what was asked for: bare numbers that exist, or NONE
 */
public record SnippetAnswer(List<String> criteria, boolean answered, boolean wellFormed) {
  public static final SnippetAnswer NO_ANSWER = new SnippetAnswer(List.of(), false, false);
}
