package org.curbcut.server.bundle;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.curbcut.report.AtomicFiles;

/** Packs items into Markdown files, each of which can be judged with no other. */
final class BundleParts {
  /** JSON and selectors take more tokens than prose. */
  private static final int CHARACTERS_A_TOKEN = 3;

  /** {@code tokens} is an estimate, images included. */
  record Part(String file, List<String> items, int tokens) {}

  private final Path folder;
  private final String head;
  private final int most;
  private final Map<String, Integer> imageTokens;
  private final Map<String, String> given = new HashMap<>();
  private final List<Part> parts = new ArrayList<>();
  private final List<String> items = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private String lastSkill = "";
  private int tokens;

  /** {@code imageTokens} gives the size of each image file by the time that an item names it. */
  BundleParts(Path folder, String head, int most, Map<String, Integer> imageTokens) {
    this.imageTokens = imageTokens;
    this.folder = folder;
    this.head = head;
    this.most = most;
  }

  /**
   * An item that is too large for any part gets one of its own. A part gives what a group repeats
   * once.
   */
  void add(BundleItem item, String group, String skill) throws IOException {
    BundleItem.Markdown body = item.markdown(group, given);
    int size = estimate(body.text()) + tokensOfImages(body);
    if (!items.isEmpty()
        && tokens + size + (skill.equals(lastSkill) ? 0 : estimate(skill)) > most) {
      flush();
      body = item.markdown(group, given);
    }
    if (items.isEmpty()) {
      append(head);
    }
    if (!skill.equals(lastSkill)) {
      append(skill);
      lastSkill = skill;
    }
    append(body.text());
    tokens += tokensOfImages(body);
    given.putAll(body.given());
    items.add(item.id());
  }

  private int tokensOfImages(BundleItem.Markdown body) {
    return body.images().stream().mapToInt(file -> imageTokens.getOrDefault(file, 0)).sum();
  }

  List<Part> finish() throws IOException {
    if (!items.isEmpty()) {
      flush();
    }
    return parts;
  }

  private void append(String section) {
    text.append(section.strip()).append("\n\n");
    tokens += estimate(section);
  }

  private void flush() throws IOException {
    String name = String.format(Locale.ROOT, "part-%03d.md", parts.size() + 1);
    AtomicFiles.replace(folder.resolve(name), text.toString().strip() + "\n");
    parts.add(new Part(name, List.copyOf(items), tokens));
    items.clear();
    given.clear();
    text.setLength(0);
    lastSkill = "";
    tokens = 0;
  }

  /** Outside ASCII, a character is taken to be a token. */
  private static int estimate(String text) {
    int wide = (int) text.chars().filter(c -> c > 127).count();
    return (text.length() - wide) / CHARACTERS_A_TOKEN + wide + 1;
  }
}
