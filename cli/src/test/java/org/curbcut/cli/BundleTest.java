package org.curbcut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.curbcut.core.Json;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class BundleTest extends AsAUser {
  /** Pages 0 to 3 are open, page 4 has a measured violation, and page 5 has no image. */
  private void writeSite() throws IOException {
    user.writeSite(6);
    user.write(
        "site/hidden-name-4.html",
        "<!doctype html><html lang=en><title>Shop</title><img src=disc.svg>");
    user.write(
        "site/hidden-name-5.html", "<!doctype html><html lang=en><title>Shop</title><p>Closed.");
  }

  private JsonNode export(String run, String folder, String options) throws IOException {
    user.start("bundle export " + run + " --out " + folder + options).endsWith(0);
    return Json.MAPPER.readTree(user.folder.resolve(folder + "/bundle.json").toFile());
  }

  private String id(int page) throws IOException {
    return user.results("out").get(page).get("trace").replaceAll(".*-|\\.json", "");
  }

  private String verdict(int page, String fields) throws IOException {
    return "{\"id\":\"" + id(page) + "\"," + fields.replace('\'', '"') + "}";
  }

  private static String blame(String selector) {
    return "'result':'true','summary':'<b>Wrong</b>','findings':[{'selector':'"
        + selector
        + "','description':'d','steps':[1]}]";
  }

  private static String contents(Path folder) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        all.append(folder.relativize(file)).append(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    return all.toString();
  }

  @Test
  void aBundleHoldsWhatTieredSendsAndNothingOfTheLabels() throws IOException {
    writeSite();
    // Enough to judge for more than one part of the least size.
    Files.writeString(
        user.folder.resolve("site/hidden-name-0.html"),
        "<svg role=img aria-label='A square' width=90 height=90><rect width=80 height=80"
            + " /></svg><svg role=img aria-label='A ring' width=90 height=90><circle cx=45 cy=45"
            + " r=40 /></svg>",
        StandardOpenOption.APPEND);
    try (ScriptedModel model = ScriptedModel.saying(ScriptedModel.verdict("undetermined"))) {
      String run =
          user.start(
                  "bench site/labels.csv --json --out out --method probes,tiered"
                      + User.model(model))
              .endsWith(0)
              .json()
              .path("id")
              .asText();
      JsonNode bundle = export(run, "b", " --condition probes --part-tokens 4000");

      assertThat(bundle.path("items").findValuesAsText("prompt"))
          .hasSize(4)
          .containsExactlyInAnyOrderElementsOf(
              model.requests().stream().map(request -> request.message(1)).toList());
      assertThat(
              bundle.path("instructions").asText()
                  + "\n\n"
                  + bundle.path("skills").path("1.1.1").asText())
          .isEqualTo(model.requests().get(0).message(0));
      byte[] image =
          Files.readAllBytes(user.folder.resolve("b/" + bundle.at("/items/0/images/0").asText()));
      assertThat(model.requests())
          .filteredOn(request -> request.message(1).equals(bundle.at("/items/0/prompt").asText()))
          .singleElement()
          .extracting(request -> request.body().toString())
          .asString()
          .contains(Base64.getEncoder().encodeToString(image));
      assertThat(contents(user.folder.resolve("b")))
          .doesNotContain("hidden-", "labels.csv", "Scripted.");

      assertThat(bundle.path("parts")).hasSizeGreaterThan(1);
      for (JsonNode part : bundle.path("parts")) {
        assertThat(part.path("tokens").asInt()).isLessThanOrEqualTo(4000);
        assertThat(Files.readString(user.folder.resolve("b/" + part.path("file").asText())))
            .containsOnlyOnce(bundle.path("skills").path("1.1.1").asText())
            .contains(bundle.path("instructions").asText(), part.at("/items/0").asText());
      }

      Path mine = user.write("b/verdicts.json", "[]");
      assertThat(export(run, "b", " --all").path("items")).hasSize(12);
      assertThat(mine).exists();
      assertThat(user.folder.resolve("b/part-002.md")).doesNotExist();
      user.write("site/README.md", "Mine.");
      assertThat(user.start("bundle export " + run + " --out site").endsWith(2).err())
          .contains("README.md");
      assertThat(user.start("bundle export " + run + " --condition x").endsWith(2).err())
          .contains("There are: probes");
    }
  }

  @Test
  @Tag("slow")
  void anImportKeepsTheGoodVerdictsOnceAndNeverOverridesAMeasurement() throws IOException {
    writeSite();
    String run =
        user.start("bench site/labels.csv --json --out out").endsWith(0).json().path("id").asText();
    user.write(
        "v.md",
        "My verdicts:\n```json\n["
            + String.join(
                ",\n",
                verdict(0, blame("img[alt]")),
                verdict(1, blame("#nowhere")),
                verdict(
                    2,
                    "'conformance':'Does Not"
                        + " Support','reasoning':'=1+1','evidenceGap':'','confidence':0.80"),
                verdict(3, "'result':'false','summary':'Fine.'"),
                verdict(3, blame("img")),
                verdict(4, "'result':'false','summary':'Fine.'"),
                verdict(5, "'conformance':'Does Not Support','reasoning':'A hunch.'"),
                "{\"id\":\"../brief\",\"result\":\"false\",\"summary\":\"x\"}")
            + "]\n```");
    String command = "bundle import " + run + " v.md --judge <i>Ada-model --json";

    String untouched = contents(user.folder.resolve("home/store/runs"));
    assertThat(user.start(command + " --check").endsWith(3).out())
        .contains("does not resolve")
        .doesNotContain("precision");
    assertThat(contents(user.folder.resolve("home/store/runs"))).isEqualTo(untouched);

    User.Running first = user.start(command).endsWith(3);
    assertThat(first.err())
        .contains(
            "v.md, verdict 2",
            "does not resolve",
            "comes before it",
            "no answered row",
            "was measured");
    assertThat(first.json().at("/import/applied").asInt()).isEqualTo(3);
    List<Map<String, String>> rows = user.results("out");
    assertThat(rows)
        .extracting(row -> row.get("result"))
        .containsExactly("true", "undetermined", "true", "false", "true", "false");
    assertThat(rows)
        .extracting(row -> row.get("judge"))
        .containsExactly("<i>Ada-model", "", "<i>Ada-model", "<i>Ada-model", "", "");
    assertThat(rows.get(0).get("caveats")).doesNotContain("ungrounded");
    assertThat(rows.get(2).get("caveats")).contains("ungrounded");
    assertThat(rows.get(2).get("summary")).doesNotStartWith("=");
    assertThat(Files.readString(user.folder.resolve("out/score.json"))).contains("Ada-model");
    assertThat(user.score("out").path("tp").asInt()).isEqualTo(3);
    JsonNode trace =
        Json.MAPPER.readTree(user.folder.resolve("out/" + rows.get(0).get("trace")).toFile());
    assertThat(trace.at("/earlier/0/verdict/result").asText()).isEqualTo("undetermined");
    assertThat(trace.at("/verdict/findings/0/screenshot").asText()).hasSize(64);
    assertThat(Files.readString(user.folder.resolve("out/report.html")))
        .contains("Ada-model", "Does Not Support")
        .doesNotContain("<i>Ada", "<b>Wrong");

    String before =
        contents(user.folder.resolve("out")) + contents(user.folder.resolve("home/store/runs"));
    assertThat(user.start(command).endsWith(3).json().at("/import/unchanged").asInt()).isEqualTo(3);
    assertThat(
            contents(user.folder.resolve("out")) + contents(user.folder.resolve("home/store/runs")))
        .isEqualTo(before);

    user.write("rest.json", verdict(1, "'conformance':'Supports','reasoning':'Fine.'"));
    user.start("bundle import " + run + " rest.json --out later").endsWith(0);
    assertThat(user.score("later").path("tn").asInt()).isEqualTo(3);
    assertThat(user.start("runs --json").endsWith(0).json().at("/0/undetermined").asInt()).isZero();
    user.write("prose.txt", "No idea.");
    assertThat(user.start("bundle import " + run + " prose.txt").endsWith(2).err())
        .contains("prose.txt holds no verdict");
  }
}
