package org.curbcut.server.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * One row of a bundle.
 *
 * @param skill its key in the bundle's skills
 * @param prompt the first message that {@code tiered} sends
 * @param evidence each part of each step's output, with the files of its images in their order
 * @param images the files of all those images
 */
record BundleItem(
    String id,
    String criterion,
    String skill,
    String prompt,
    List<Part> evidence,
    List<String> images) {

  /** {@code output} is what a model is shown. */
  record Part(JsonNode output, List<String> images) {}

  /**
   * The item as Markdown. Page text stays inside JSON strings, which cannot end a code fence, and
   * each element has a line of its own, since agents' file readers cut long lines.
   */
  String markdown() {
    StringBuilder text = new StringBuilder("### Item " + id + " (" + criterion + ")\n");
    for (Part part : evidence) {
      ObjectNode head = part.output().deepCopy();
      head.remove("items");
      text.append("\n```json\n").append(head).append('\n');
      part.output().path("items").forEach(item -> text.append(item).append('\n'));
      text.append("```\n");
      for (int i = 0; i < part.images().size(); i++) {
        text.append("- Image ")
            .append(i + 1)
            .append(": ")
            .append(part.images().get(i))
            .append('\n');
      }
    }
    return text.toString();
  }
}
