package org.curbcut.dispatcher.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.curbcut.core.Causes;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.TextFiles;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads YAML that a user wrote, in which an unknown key is a mistake. */
public final class YamlFile {
  private YamlFile() {}

  /**
   * Reads a file into a record.
   *
   * @param what the kind of file, and {@code keys} some of its keys, for error messages
   * @throws InputException naming the line or the key that is wrong
   */
  public static <T> T read(String what, Path file, Class<T> type, String keys) {
    return StrictJson.read(
        Json.compact(tree(what, file, keys)).getBytes(UTF_8), type, file.toString());
  }

  private static JsonNode tree(String what, Path file, String keys) {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    JsonNode tree;
    try {
      tree =
          Json.MAPPER.valueToTree(
              new Yaml(new SafeConstructor(options)).load(TextFiles.read(what, file)));
    } catch (MarkedYAMLException e) {
      throw new InputException(
          "%s, line %d: Not valid YAML: %s."
              .formatted(file, e.getProblemMark().getLine() + 1, e.getProblem()),
          e);
    } catch (YAMLException | IllegalArgumentException e) {
      throw new InputException(file + ": Not valid YAML: " + Causes.root(e), e);
    }
    if (!tree.isObject()) {
      throw new InputException(file + ", line 1: Expected keys such as " + keys + ".");
    }
    return tree;
  }
}
