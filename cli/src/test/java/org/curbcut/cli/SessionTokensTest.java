package org.curbcut.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.curbcut.testing.WebServer;
import org.curbcut.testing.WebServer.Response;
import org.junit.jupiter.api.Test;

class SessionTokensTest extends AsAUser {
  private static final String FORM = "Zq81LmXw0pRt5YvB3nKd7HsJ2cFg9AeU";
  private static final String CODE = "u7Hn2Kc9Xb4Vm1Qs8Wd5Fy3Gt6Jr0LpE";
  private static final String NONCE = "bT5xR8mK2vN7cQ4zW1yH9dF3";
  private static final String FETCHED = "k4P9x2Lm7Qw1Zr8T";
  private static final String LINK = "7c1e9a40b3d2f865";
  private static final String LATE = "Yh3Nb8Vc1Xz6Mk4Jg9Fd2Sa7";

  /** The files in the user's folder, the store and the terminal's output among them. */
  private List<String> filesHolding(String... secrets) throws IOException {
    try (Stream<Path> walk = Files.walk(user.folder)) {
      List<String> found = new ArrayList<>();
      for (Path file : walk.filter(Files::isRegularFile).toList()) {
        if (Stream.of(secrets).anyMatch(Files.readString(file, ISO_8859_1)::contains)) {
          found.add(user.folder.relativize(file).toString());
        }
      }
      return found;
    }
  }

  private static String hash(String code) throws Exception {
    return "sha256-"
        + Base64.getEncoder()
            .encodeToString(MessageDigest.getInstance("SHA-256").digest(code.getBytes(UTF_8)));
  }

  @Test
  void aLivePageWorksAndSendsItsTokensThoughNoFileHoldsThem() throws Exception {
    String draw = "document.body.insertAdjacentHTML('beforeend', '<img id=%s src=a.png>');";
    String inline = "window.guard = '" + CODE + "';" + draw.formatted("hashed");
    String file = "window.csrfToken = '" + CODE + "';" + draw.formatted("whole");
    String page =
        """
        <!doctype html><html lang=en><title>Orders</title><h1>Orders</h1><p>%s <b>sunshine</b>
        <form><input type=hidden name=formularschutz value=%s><input type=hidden name=spaeter>
        <label>Note <input name=note></label><button>Save</button></form>
        <script>%s</script><script src=/app.js integrity="%s"></script>
        <script nonce=%s>
        const form = document.forms[0];
        fetch('/start').then(r => r.json()).then(got => { form.spaeter.value = got.t; %s });
        form.onsubmit = (event) => {
          event.preventDefault();
          fetch('/save', {method: 'POST', headers: {'X-Guard': guard}, body: new URLSearchParams(new FormData(form))});
        };
        </script>
        """
            .formatted(LATE, FORM, inline, hash(file), NONCE, draw.formatted("nonced"));
    String policy = "script-src 'self' 'nonce-" + NONCE + "' '" + hash(inline) + "'";
    try (WebServer site =
        new WebServer(
            request ->
                switch (request.path().replaceFirst("\\?.*", "")) {
                  case "/" -> Response.html(page).with("Content-Security-Policy", policy);
                  case "/other" ->
                      Response.html("<h1>Other</h1><input type=hidden name=x value=" + LATE + ">");
                  case "/app.js" -> Response.of("text/javascript", file);
                  case "/start" -> Response.of("application/json", "{\"t\": \"" + FETCHED + "\"}");
                  case "/save" -> Response.of("application/json", "{\"echo\": \"" + FORM + "\"}");
                  default -> Response.status(404);
                })) {
      user.start(
              "audit --criteria 1.1.1,3.3.1 --out out --cookie pass=sunshine --allow",
              "POST /save",
              site.url("/?token=" + LINK),
              site.url("/other"))
          .endsWith(0);

      assertThat(site.requests())
          .filteredOn(request -> request.path().equals("/save"))
          .isNotEmpty()
          .allMatch(request -> request.header("x-guard").equals(CODE))
          .allMatch(request -> request.body().contains(FORM + "&spaeter=" + FETCHED));
      assertThat(user.results("out").get(0)).containsEntry("page", site.url("/?token=redacted"));
    }
    assertThat(user.folder.resolve("out/report.html"))
        .content()
        .contains("#hashed", "#whole", "#nonced");
    assertThat(filesHolding(FORM, CODE, NONCE, FETCHED, LINK, LATE, "sunshine")).isEmpty();
  }

  @Test
  void aSavedPagesTokensStayInItsOwnFileAndTheDiffApplies() throws Exception {
    Path page =
        user.write(
            "saved/page.html",
            """
            <!doctype html>
            <html>
            <title>Ferries</title>
            <meta name="csrf-token" content="%s">
            <h1>Ferries</h1>
            <p>The boats leave from the north pier in the morning, and they are back by six.</p>
            """
                .formatted(FORM));
    assertThat(user.start("fix saved/page.html --out out").endsWith(0).err())
        .contains("in-place.html keeps them");
    assertThat(filesHolding(FORM))
        .containsExactlyInAnyOrder("saved/page.html", "out/in-place.html");

    Process git =
        new ProcessBuilder("git", "apply", "../out/fixes.diff")
            .directory(user.folder.resolve("saved").toFile())
            .start();
    assertThat(git.waitFor()).isZero();
    assertThat(page).hasSameBinaryContentAs(user.folder.resolve("out/in-place.html"));
    assertThat(page).content().contains("<html lang=\"en\">", FORM);
  }
}
