package org.curbcut.server.bundle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.curbcut.core.Hashes;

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
   * The item as it stands in a part.
   *
   * @param images the files that it shows
   * @param given its elements, each with this item's id
   */
  record Markdown(String text, List<String> images, Map<String, String> given) {}

  /**
   * Page text stays inside JSON strings, which cannot end a code fence, and each element has a line
   * of its own, since agents' file readers cut long lines.
   *
   * @param group equal for the items that may refer to each other
   * @param earlier the elements that the part has given already, each with the id of its item
   */
  Markdown markdown(String group, Map<String, String> earlier) {
    StringBuilder text = new StringBuilder("### Item " + id + " (" + criterion + ")\n");
    List<String> shown = new ArrayList<>();
    Map<String, String> given = new HashMap<>();
    for (Part part : evidence) {
      ObjectNode head = part.output().deepCopy();
      head.remove("items");
      text.append("\n```json\n").append(head).append('\n');
      Set<Integer> repeatedImages = new HashSet<>();
      Set<Integer> ownImages = new HashSet<>();
      for (JsonNode element : part.output().path("items")) {
        int image = element.path("image").asInt();
        ObjectNode line = element.deepCopy();
        line.remove(List.of("observed", "image"));
        String key =
            Hashes.of(group, line.toString(), image == 0 ? "" : part.images().get(image - 1));
        String first = element.has("facts") || image > 0 ? earlier.get(key) : null;
        if (first == null) {
          given.put(key, id);
          ownImages.add(image);
          text.append(element).append('\n');
        } else {
          repeatedImages.add(image);
          line.retain("kind", "selector")
              .put("as_in", first)
              .set("observed", element.get("observed"));
          text.append(line).append('\n');
        }
      }
      text.append("```\n");
      for (int image = 1; image <= part.images().size(); image++) {
        if (ownImages.contains(image) || !repeatedImages.contains(image)) {
          shown.add(part.images().get(image - 1));
          text.append("- Image ")
              .append(image)
              .append(": ")
              .append(part.images().get(image - 1))
              .append('\n');
        }
      }
    }
    return new Markdown(text.toString(), shown, given);
  }
}
