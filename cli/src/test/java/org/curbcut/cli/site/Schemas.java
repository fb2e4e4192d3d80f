package org.curbcut.cli.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.curbcut.core.Json;
import org.curbcut.testing.Prerequisites;
import org.yaml.snakeyaml.Yaml;

/** Checks exports against their makers' schemas, which are kept beside the checkout. */
final class Schemas {
  private Schemas() {}

  private static JsonNode read(String name) throws IOException {
    Path file = Prerequisites.checkout().resolveSibling("shared/reference/schemas/" + name);
    Prerequisites.require(Files.exists(file), file.toString());
    return name.endsWith(".yaml")
        ? yaml(Files.readString(file))
        : Json.MAPPER.readTree(file.toFile());
  }

  private static JsonNode yaml(String text) {
    return Json.MAPPER.valueToTree(new Yaml().load(text));
  }

  private static JsonNode valid(JsonNode document, String schema) throws IOException {
    ObjectNode rules = (ObjectNode) read(schema);
    rules.remove(List.of("$id", "id"));
    assertThat(
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(rules)
                .validate(document))
        .isEmpty();
    return document;
  }

  static JsonNode sarif(String text) throws IOException {
    return valid(Json.MAPPER.readTree(text), "sarif-2.1.0.json").at("/runs/0");
  }

  /** Also holds its criteria and terms to the catalogue. */
  static JsonNode openAcr(String text) throws IOException {
    JsonNode report = valid(yaml(text), "openacr-0.1.0.json");
    JsonNode catalogue = read("openacr-catalog-2.5-wcag-2.2-508-en.yaml");
    for (int i = 0; i < 2; i++) {
      JsonNode chapter = catalogue.path("chapters").path(i);
      assertThat(report.path("chapters").path(chapter.path("id").asText()).findValuesAsText("num"))
          .containsExactlyInAnyOrderElementsOf(chapter.path("criteria").findValuesAsText("id"));
    }
    assertThat(report.findValuesAsText("level"))
        .isSubsetOf(catalogue.path("terms").findValuesAsText("id"));
    return report;
  }

  /** Each key must be defined by W3C's context, or be a property of EARL's own vocabulary. */
  static JsonNode earl(String text) throws IOException {
    JsonNode context = read("earl-context.json").path("@context");
    assertThat(
            Pattern.compile("\"(\\w+)\" :")
                .matcher(text)
                .results()
                .map(key -> key.group(1))
                .distinct()
                .filter(key -> !context.has(key)))
        .containsExactlyInAnyOrder("test", "result", "info");
    return Json.MAPPER.readTree(text).path("@graph");
  }
}
