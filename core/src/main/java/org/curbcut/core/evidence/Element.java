package org.curbcut.core.evidence;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * An element of a page. Both fields are page text: escape them wherever they are shown.
 *
 * @param selector finds the element again; {@code >>>} steps into a frame or shadow root
 * @param html the start of the element's markup
 * @param thirdParty the origin of the frame that holds it, if that is not the page's
 */
public record Element(
    String selector,
    String html,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String thirdParty) {
  public Element(String selector, String html) {
    this(selector, html, null);
  }

  /** Whether it is the {@code html} or {@code body} element, which stands for all of a page. */
  public boolean isWholePage() {
    return html.matches("(?s)<(html|body)[\\s>].*");
  }
}
