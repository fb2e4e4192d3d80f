package org.curbcut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.testing.Loopback;
import org.curbcut.testing.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest extends AsAUser {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "audit gone.html | The page gone.html does not exist",
        "audit scan.pdf | scan.pdf is a PDF",
        "audit site --criteria 1.1.1,9.9.9 | Unknown criterion '9.9.9'",
        "audit site --method magic | magic",
        "audit site --method worker | needs a model",
        "audit site --model openai:gpt | OPENAI_API_KEY is not set",
        "audit site --model compatible:m | needs --base-url",
        "audit site --model compatible:m --base-url http://me:secret@127.0.0.1/v1 | no user,"
            + " password",
        "audit site --prices bad.csv | bad.csv, line 1",
        "audit site --model compatible:m --base-url http://127.0.0.1:9 --budget 5 | needs a price"
            + " for compatible:m",
        "audit site --command true --budget 5 | cannot be used with --method command",
        "audit site --command no-such-agent | there is no such program",
        "audit site --without-tools clik | Unknown tool 'clik'",
        "audit site --sweep bad.csv | bad.csv, line 1",
        "snippets bad.csv --model openai:gpt | No header names the columns html, expected",
        "audit site --concurrency 0 | --concurrency must be from 1",
        "audit site --viewport 390 | such as 390x844",
        "bench site/labels.csv --viewport 10x10 | out of range",
        "capture site/hidden-name-0.html --color-scheme sepia | light or dark",
        "audit site --cluster | CURBCUT_KAFKA",
        "audit site --out app | app/manifest.json, which Curbcut did not write",
        "audit site --out scan.pdf/below | not a writable folder",
        "bench gone.csv | gone.csv: no such file",
        "bench scan.pdf | scan.pdf, line 1",
        "bench bad.csv | bad.csv, line 3: The page site/gone.html does not exist",
        "resume nothing | There is no run nothing",
        "resume ../x | not a run id",
        "serve cook | cook",
        "audti site | Did you mean audit?"
      })
  void isRefusedBeforeAnythingRuns(String command, String cause) throws IOException {
    user.writeSite(1);
    user.write("scan.pdf", "%PDF-1.7\n");
    user.write("app/manifest.json", "{\"name\": \"My app\"}");
    user.write(
        "bad.csv",
        "page,criterion,label\nsite/hidden-name-0.html,1.1.1,true\nsite/gone.html,1.1.1,true\n");
    assertRefused(command, cause);
  }

  @Test
  void aServerThatWantsAKeyIsNotCalledWithoutOne() throws IOException {
    user.writeSite(1);
    try (ScriptedModel model =
        ScriptedModel.saying(ScriptedModel.verdict("false")).requiring("the-right-key")) {
      assertRefused("audit site" + User.model(model), "CURBCUT_API_KEY is not set");
      user.environment.put("CURBCUT_API_KEY", "a-wrong-key");
      assertRefused("audit site" + User.model(model), "refused the key");
      assertThat(model.requests()).isEmpty();
    }
  }

  @Test
  void aBrokerThatIsNotThereIsNamed() throws IOException {
    user.writeSite(1);
    user.environment.put("CURBCUT_KAFKA", "127.0.0.1:" + Loopback.freePort());
    assertRefused("audit site", "Cannot connect to Kafka");
  }

  @Test
  void aMissingBrowserIsNamed() throws IOException {
    user.writeSite(1);
    user.environment.put("CURBCUT_BROWSER", user.folder.resolve("no-browser").toString());
    assertRefused("audit site", "CURBCUT_BROWSER");
  }

  private void assertRefused(String command, String cause) throws IOException {
    User.Running refused = user.start(command).endsWith(2);
    assertThat(refused.err()).contains(cause).doesNotContain("Exception", "\tat ", "secret");
    assertThat(refused.out()).isEmpty();
    assertThat(RunStore.all(user.store())).isEmpty();
  }
}
