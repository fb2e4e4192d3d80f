package org.curbcut.cli.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import org.curbcut.cli.User;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GateTest {
  private static final String HEAD = "<!doctype html><html lang=en><title>Shop</title>";
  private static final String APP =
      "root.innerHTML = '<h1>Shop</h1><p>Boats</p><img src=a.png><img src=b.png>';";

  private static String stub(String target) {
    return HEAD + "<meta http-equiv=refresh content='0; url=" + target + "'><p>Moved";
  }

  @Test
  void noGatePassesOnAPageThatWasNeverSeen(@TempDir Path folder) throws IOException {
    try (User user = new User(folder)) {
      user.write("public/index.html", HEAD + "<div id=root></div><script src=app.js></script>");
      user.write("public/app.js", APP);
      user.write("public/old/shop.html", stub("../index.html"));
      String audit = "audit public --criteria 1.1.1,3.1.1 --json --out ";
      assertThat(user.start(audit + "before").endsWith(0).json().path("unseen"))
          .as("a stub that leads to an audited page")
          .isEmpty();

      user.write("public/app.js", "\nconfig.load();" + APP);
      user.write("public/loop.html", stub("loop.html?again"));
      User.Running broken = user.start(audit + "after --fail-on violation").endsWith(3);

      JsonNode unseen = broken.json().path("unseen");
      assertThat(unseen.findValuesAsText("page"))
          .containsExactly("public/index.html", "public/loop.html");
      assertThat(unseen.at("/0/cause").asText())
          .contains("app.js, line 2", "config is not defined");
      assertThat(broken.err()).contains("public/index.html");
      assertThat(user.results("after"))
          .extracting(row -> row.get("result"))
          .containsOnly("undetermined");
      assertThat(folder.resolve("after/report.html"))
          .content()
          .contains("was never seen as visitors see it");
      assertThat(user.start("compare before after --fail-on minor").endsWith(3).out())
          .contains("0 fixed", "2 not rechecked", "Mend the error");
      assertThat(user.start("export after --format junit").endsWith(0).out())
          .contains("errors=\"4\"", "config is not defined");
      assertThat(
              user.start("export after --format sarif")
                  .endsWith(0)
                  .json()
                  .at("/runs/0/invocations/0/executionSuccessful")
                  .asBoolean())
          .isFalse();
      assertThat(user.start("resume", broken.json().path("id").asText()).endsWith(3).out())
          .contains("Never seen (2 pages)");
    }
  }
}
