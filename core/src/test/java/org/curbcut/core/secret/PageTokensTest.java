package org.curbcut.core.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.FolderStore;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageTokensTest {
  private static final String TOKEN = "Zq81LmXw0pRt5YvB3nKd7HsJ2cFg9AeU";

  private static String scrubbed(String page) {
    Secrets secrets = new Secrets();
    secrets.add(PageTokens.ofLivePage().read("text/html", page.getBytes(UTF_8)));
    return secrets.scrub(page);
  }

  /** The token is what stands between the guillemets, or else {@link #TOKEN} at the dollar. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input type=hidden name=csrfmiddlewaretoken value=$>",
        "<input value='$' name='formularschutz' type='HIDDEN'>",
        "<input type=hidden name=_csrf value=«550e8400-e29b-41d4-a716-446655440000»>",
        "<input type=hidden name=zeton value=«550e8400-e29b-41d4-a716-446655440000»>",
        "<input type=hidden name=_token value=«secret-for-this-session»>",
        "<input type=hidden id=_wpnonce name=_wpnonce value=«9f3ab41c07»>",
        "<input type=hidden name=sesskey value=«aBcDeFgHiJ»>",
        "<input type=hidden name=__VIEWSTATE value='«/wEPDwUKLTI2&#x2B;NjY0MzQ1OWRk==»'>",
        "<input type=hidden name=javax.faces.ViewState value='«-4718290013:99182736450»'>",
        "<input type=hidden name=wpEditToken value='$+\\'>",
        "<input type=hidden name=feld_1 value=«qzkxwmvbtrhdjgnslfpycaeuoi»>",
        "<input type=hidden name=«0f3a9c1be07d44a1b6c85d2e7f90ab13» value=1>",
        "<input type=hidden name=p_instance value=«13572468013579»>",
        "<script>M.cfg = {sesskey: '«kwerTqblmx»'}</script>",
        "<div data-auth='Bearer $'>",
        "<meta name=csrf-token content=$>",
        "<meta name=schutz content=$>",
        "<body data-schutz=$>",
        "<body hx-headers='{\"X-CSRFToken\": \"$\"}'>",
        "<div data-page='{&quot;props&quot;:{&quot;t&quot;:&quot;$&quot;}}'>",
        "<script type=application/json>{\"token\": \"«1a2b3c4d5e6f»\"}</script>",
        "<script>xhr.setRequestHeader('X-Guard', '$')</script>",
        "<script>wp = {nonces: {save: '«0c1d2e3f4a»'}}</script>",
        "<script>html = \"\\u003cinput type=\\\"hidden\\\" name=\\\"x\\\" value=$>\"</script>",
        "<script>start('eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.«c2lnbmF0dXJlLW9mLWl0»')</script>",
        "<script nonce=$></script>",
        "<a href='/out?a=1&amp;_wpnonce=«9f3ab41c07»'>",
        "<a href='/in?next=%2Fout%3Ftoken%3D$'>",
        "<form action='/pay;jsessionid=«5F2C9A71D04E8B36.node1»?a=1'>",
        "<img src='/avatar.png?s=$'>",
        "<a href=/admin/cache/key/$/>",
        "<iframe srcdoc='<input type=hidden name=x value=$>'></iframe>",
        "<template><input type=hidden name=x value=$></template>",
        "<!-- <input type=hidden name=x value=$> -->",
        "<span hidden id=csrf>$</span>"
      })
  void aTokenGoesAndNothingElseDoes(String marked) {
    String[] parts = marked.replace("$", "«" + TOKEN + "»").split("[«»]", -1);
    assertThat(scrubbed(String.join("", parts)))
        .startsWith(parts[0])
        .endsWith(parts[2])
        .containsPattern(Secrets.PLACEHOLDER)
        .doesNotContain(parts[1]);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input type=hidden name=next value=/orders/550e8400-e29b-41d4-a716-446655440000>",
        "<input type=hidden name=order_id value=550e8400-e29b-41d4-a716-446655440000>",
        "<input type=hidden name=price value=1299999.00><input type=hidden name=n"
            + " value=1234567890>",
        "<input type=hidden name=step value=shippingAddressForm2>",
        "<input type=hidden name=at value=2026-12-29T10:00:00>",
        "<input type=hidden name=boot value=507f1f77bcf86cd799439011><a"
            + " href=/b/507f1f77bcf86cd799439011>",
        "<meta name=csrf-param content=authenticity_token><meta name=_csrf_header"
            + " content=X-CSRF-TOKEN>",
        "<meta name=viewport content=width=device-width><meta name=google-site-verification"
            + " content=$>",
        "<script src=/app.3f2a9c1be07d44a1b6c8.js?v=$ integrity=sha256-$></script>",
        "<script>keys = {CSRF_TOKEN: 'csrfToken', token: 'openBracket'}</script>",
        "<div id=$ data-panel=$ wire:id=$></div>",
        "<script>self.app = {buildId: '$', token: 'keyword.control'}</script>",
        "<script>load('3f2a9c1be07d44a1b6c8')</script><script"
            + " src=/3f2a9c1be07d44a1b6c8.js></script>",
        "<div data-config=eyJ0aGVtZSI6ImRhcmsiLCJwYWdlcyI6MTJ9></div>",
        "<a href='https://video.example/watch?v=dQw4w9WgXcQ&t=10'>"
      })
  void whatHoldsAPageTogetherStays(String marked) {
    String page = marked.replace("$", TOKEN);
    assertThat(scrubbed(page)).isEqualTo(page);
  }

  @Test
  void randomTokensGoHoweverTheyAreEscapedAndComeBackToTheirFile() {
    List<UnaryOperator<String>> escapes =
        List.of(
            text -> text.replace("+", "&#x2B;").replace("=", "&#61;"),
            text -> text.replace("/", "\\/").replace("+", "\\u002B"),
            text -> URLEncoder.encode(text, UTF_8),
            text -> URLEncoder.encode(text, UTF_8).replace("%2F", "%2f"));
    Random random = new Random(7);
    for (int round = 0; round < 500; round++) {
      byte[] drawn = new byte[24 + random.nextInt(60)];
      random.nextBytes(drawn);
      String token = Base64.getEncoder().encodeToString(drawn);
      String echo = escapes.get(random.nextInt(4)).apply(token);
      echo = random.nextBoolean() ? URLEncoder.encode(echo, UTF_8) : echo;
      String page = "<p>é 100% @</p><input type=hidden name=x value='$'>";
      byte[] file = page.replace("@", echo).replace("$", token).getBytes(UTF_8);

      SavedPage saved = new SavedPage(file);
      assertThat(new String(saved.withoutTokens(), UTF_8))
          .as(token)
          .matches("<p>é 100% (redacted\\d+)</p><input type=hidden name=x value='\\1'>");
      assertThat(new SavedPage(file).restore(saved.withoutTokens())).isEqualTo(file);
      assertThat(new SavedPage(saved.withoutTokens()).hasTokens()).isFalse();
    }
  }

  @Test
  void aTokenThatAScriptJoinsGoesInParts() {
    String script = "<script>field.value = 'Zq81LmXw0pRt5YvB' + '3nKd7HsJ2cFg9AeU'</script>";
    assertThat(scrubbed(script + "<input type=hidden name=x value=" + TOKEN + ">"))
        .doesNotContain("Zq81LmXw", "2cFg9AeU");
  }

  @Test
  void whatAnEarlierReleaseStoredIsFoundForItsExports(@TempDir Path folder) {
    Blobs blobs = new Blobs(new FolderStore(folder));
    String field = "<input type=hidden name=x value=" + TOKEN + ">";
    Manifest.Page page =
        new Manifest.Page(
            "p1", "http://a.test/", blobs.put(field.getBytes(UTF_8)), "", null, List.of());
    Manifest run = new Manifest("r", Instant.EPOCH, "1", "audit", "", null, false, List.of(page));
    assertThat(new StoredTokens(run, blobs).scrub(field)).contains("value=redacted");
  }

  @Test
  void aSavedPageKeepsTheNamesThatItsOtherFilesMayUse() {
    String page = "<p data-token=blue-500 style='color: var(--blue-500)' data-x=" + TOKEN + ">";
    assertThat(new SavedPage(page.getBytes(UTF_8)).hasTokens()).isFalse();
  }

  @Test
  void aSavedPagesScriptsAndDataLoseOnlyTheirSessionTokens() {
    String other = "'apiKey': 'Hs72KdLq0PzX91mVb4Tn'";
    for (String path : List.of("page_files/config.js", "boot.json")) {
      byte[] file = ("{'csrfToken': '" + TOKEN + "', " + other + "}").getBytes(UTF_8);
      assertThat(new String(SavedPage.fileWithoutTokens(path, file), UTF_8))
          .doesNotContain(TOKEN)
          .contains(other);
    }
  }

  @Test
  void aPasswordThatIsAWordGoesOnlyWhereItIsAWholeValue() {
    String page =
        """
        <body class="admin" id=admin><link href="/admin/admin.css"><a href="admin">The admin area</a>
        <input name="admin" value="@"><b> @ </b><a href="/in?pw=@&amp;x=1" data-p=@>Your password is @.</a>
        <script>var admin = find("admin"), user = admin, me = {"role": "admin", "admin": 1, "pw": "@"}</script>
        """;
    Secrets secrets = new Secrets();
    secrets.addPassword("admin");
    secrets.addGiven("theme", "area");
    assertThat(secrets.scrub(page.replace("@", "admin")).replaceAll("reda\\d+", "@"))
        .isEqualTo(page);
    assertThat(secrets.scrub("area")).isEqualTo("area");
    assertThat(secrets.restore(secrets.scrub("pw=admin"), true)).isEqualTo("pw=admin");
  }

  @Test
  void namesHoldNoSecretAndTellPagesApart() {
    Secrets secrets = new Secrets();
    secrets.addAddress("http://a.test/?token=sunshine");
    PageNames names = new PageNames(secrets);
    assertThat(names.of("http://a.test/?token=sunshine"))
        .isEqualTo("http://a.test/?token=redacted");
    assertThat(names.of("http://a.test/?token=" + TOKEN))
        .isEqualTo("http://a.test/?token=redacted-2");
    assertThat(names.of("http://a.test/?page=2&key=about")).endsWith("?page=2&key=about");
    assertThat(names.of("http://a.test/Breda2024?token=sunshine"))
        .endsWith("/Breda2024?token=redacted");
    assertThat(Secrets.hiddenIn("http://a.test/#access_token=" + TOKEN)).endsWith("=redacted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "Shift_JIS"})
  void aPageInAnotherEncodingLosesOnlyItsToken(String encoding) {
    Charset charset = Charset.forName(encoding);
    String page = "<p title='表'>ソ@能</p><input type=hidden name=x value='@'>";
    byte[] file = page.replace("@", TOKEN).getBytes(charset);
    SavedPage saved = new SavedPage(file);
    assertThat(new String(saved.withoutTokens(), charset).replaceAll("redacted\\d+", "@"))
        .isEqualTo(page);
    assertThat(new SavedPage(saved.withoutTokens()).hasOrHadTokens()).isTrue();
    assertThat(saved.restore(saved.withoutTokens())).isEqualTo(file);
  }

  @Test
  void aPasswordOfDigitsLeavesColoursAndLongerNumbers() {
    Secrets secrets = new Secrets();
    secrets.addPassword("000000");
    secrets.addPassword("123456");
    String code = "color: #000000; opacity: 0.000000; hex = '0123456789abcdef', max = 1000000";
    assertThat(secrets.scrub(code)).isEqualTo(code);
    assertThat(secrets.scrub("You typed 123456. /in?q=a%20000000"))
        .matches("You typed reda\\d{4}. /in\\?q=a%20reda\\d{4}");
  }

  @Test
  void manyValuesThatStartAlikeAreEachFoundAtTheirLongest() {
    Replacements replacements = new Replacements();
    StringBuilder text = new StringBuilder();
    StringBuilder expected = new StringBuilder();
    for (int i = 1; i < 100_000; i++) {
      replacements.put("price_" + i, "<" + i + ">");
      text.append(" price_0 price_").append(i).append("z price_").append(i);
      expected.append(" price_0 <").append(i).append(">z <").append(i).append('>');
    }
    String page = text.toString();
    String replaced =
        Assertions.assertTimeout(
            Duration.ofSeconds(30), () -> Replacements.apply(page, replacements.in(page)));
    assertThat(replaced).isEqualTo(expected.toString());
  }

  @Test
  void aHostilePageTakesNoTime() {
    for (String part : List.of("a", "A", "%25", "\"aB3dE5gH\"", "?a=", "eyJ", "&amp;", "<input ")) {
      String body = part.repeat(100_000 / part.length());
      Assertions.assertTimeout(
          Duration.ofSeconds(10),
          () -> scrubbed("<input type=hidden value='" + body + "'><script>" + body),
          part);
    }
  }
}
