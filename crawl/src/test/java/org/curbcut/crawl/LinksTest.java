package org.curbcut.crawl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.curbcut.core.page.Survey;
import org.curbcut.crawl.LinkPolicy.Ruling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinksTest {
  private static final String SITE = "https://shop.test";

  private static Ruling ruling(boolean signedIn, String path, String name, String... include) {
    return new LinkPolicy(signedIn, List.of(SITE + "/"), List.of(include), List.of())
        .on(
            new Links.Link(
                SITE + path, List.of(name), Links.Place.NAVIGATION, "", false, false, false));
  }

  @ParameterizedTest
  @CsvSource({
    "/logout,Leave,true,true",
    "/users/sign_out,Bye,true,true",
    "/wp-login.php?action=logout,x,true,true",
    "/s/7,Log out,true,true",
    "/items/4/delete,x,true,true",
    "/deleteItem?id=2,x,true,true",
    "/user.delete,x,true,true",
    "/cart?do=remove,x,true,true",
    "/i/9,Remove this item,true,true",
    "/Account/LogOff.aspx,x,true,true",
    "/a/%64elete,x,true,true",
    "/konto/l%C3%B6schen,x,true,true",
    "/%D1%83%D0%B4%D0%B0%D0%BB%D0%B8%D1%82%D1%8C/4,x,true,true",
    "/keys/resetAPIKey,x,true,true",
    "/posts/4/archive,x,true,true",
    "/x?_wpnonce=a81f,x,true,true",
    "/x,Entfernen,true,true",
    "/x,Borrar,true,true",
    "/x,Disable user,true,true",
    "/x,Reset API key,true,true",
    "/x,Se déconnecter,true,true",
    "/x,Excluir conta,true,true",
    "/x,Rimuovi,true,true",
    "/x,Account verwijderen,true,true",
    "/x,Usuń konto,true,true",
    "/x,Ta bort,true,true",
    "/x,ÇIKIŞ YAP,true,true",
    "/x,Выйти,true,true",
    "/x,アカウントを削除する,true,true",
    "/x,删除用户,true,true",
    "/x,계정 삭제하기,true,true",
    "/x,تسجيل الخروج,true,true",
    "/x,Click here if you want to delete it all,false,true",
    "/x,Kijelentkezés,true,true",
    "/x,Đăng xuất,true,true",
    "/x,Αποσύνδεση,true,true",
    "/x,ออกจากระบบ,true,true",
    "/x,लॉग आउट,true,true",
    "/x,התנתק,true,true",
    "/x,Hapus akun,true,true",
    "/inbox/markallread,x,true,true",
    "/mail/deleted,Deleted items,false,false",
    "/x,Publish now,false,true",
    "/archive,Archive of posts,false,false",
    "/orders?start=20&pageToken=abc,Orders,false,false",
    "/password-reset-help,Password reset help,false,false",
    "/blog/how-to-delete-old-files,How to delete old files,false,false",
    "/cancellation-policy,Cancellations,false,false",
    "/login?next=/items/4/delete,Log in,false,false",
    "/mapa-del-sitio,Mapa del sitio,false,false",
    "/2024/05/start-here,x,false,true",
    "/n/1,市政府宣布因台风取消本周末的全部户外活动,false,true",
    "/delivery,Delivery,false,false",
    "/catalog-outdoor,Outdoor,false,false"
  })
  void linksThatActAreToldFromPages(String path, String name, boolean acts, boolean signedIn) {
    assertThat(ruling(false, path, name)).isEqualTo(acts ? Ruling.ACTS : Ruling.FOLLOW);
    assertThat(ruling(true, path, name)).isEqualTo(signedIn ? Ruling.ACTS : Ruling.FOLLOW);
  }

  @Test
  void aRedirectMayCarryATokenOnlyToSignIn() {
    LinkPolicy policy = new LinkPolicy(true, List.of(SITE + "/"), List.of(), List.of());
    assertThat(policy.allowsRedirect(SITE + "/a", SITE + "/b?_wpnonce=1")).isFalse();
    assertThat(policy.allowsRedirect(SITE + "/a", "https://id.test/start?nonce=1")).isTrue();
    assertThat(policy.allowsRedirect(SITE + "/", SITE + "/logout")).isFalse();
  }

  @Test
  void onlyItsWholeAddressAddsALinkThatActs() {
    assertThat(ruling(true, "/i/4/delete", "x", "/*", "/i/*/delete", "/i/{id}/delete"))
        .isEqualTo(Ruling.ACTS);
    assertThat(ruling(true, "/i/4/delete", "x", "/i/4/delete")).isEqualTo(Ruling.FOLLOW);
    assertThat(ruling(true, "/i/4/delete?all=1", "x", "/i/4/delete")).isEqualTo(Ruling.ACTS);
  }

  @ParameterizedTest
  @CsvSource({
    "/?token=abc,true",
    "/app#access_token=abc,true",
    "/in/9f2c7be1a04d4c55b6e83a17d0c9e2f4,true",
    "/news/10-boats-of-2024-for-2-under-30-feet?page=2,false"
  })
  void aNamedAddressMayItselfSignIn(String path, boolean signedIn) {
    assertThat(new LinkPolicy(false, List.of(SITE + path), List.of(), List.of()).signedIn())
        .isEqualTo(signedIn);
  }

  @Test
  void aHundredThousandLinksComeToAFewPatterns() {
    List<String> urls =
        IntStream.range(0, 25_000)
            .mapToObj(
                n ->
                    Integer.toString(n, 16)
                        .chars()
                        .collect(
                            StringBuilder::new,
                            (name, c) -> name.append((char) (c < 'a' ? c + 55 : c)),
                            StringBuilder::append))
            .flatMap(
                name ->
                    List.of(
                        "/users/" + name + "/edit",
                        "/users/" + name,
                        "/find?q=" + name,
                        "/" + name + "/" + name)
                        .stream())
            .map(path -> SITE + path)
            .toList();

    List<Survey.LeftOut> groups = PathPatterns.of(urls, false, text -> text);

    assertThat(groups).hasSize(PathPatterns.MAX_GROUPS);
    assertThat(groups)
        .extracting(Survey.LeftOut::pattern)
        .contains("/users/{id}/edit", "/users/{id}", "/find?q={id}");
    assertThat(groups.stream().mapToInt(Survey.LeftOut::count).sum()).isEqualTo(100_000);
  }

  @ParameterizedTest
  @CsvSource({"/o/1,/o/22,/o/1/ship", "/o/1/,/o/22/,/o/1/ship/", "/o?n=1,/o?n=22,/o?n=1&ship=1"})
  void aSuggestionAddsNoLinkBelowItsGroup(String seen, String alike, String below) {
    String pattern = PathPatterns.of(List.of(SITE + seen), false, text -> text).get(0).pattern();
    assertThat(Wildcards.fits(pattern, SITE + alike)).isTrue();
    assertThat(Wildcards.fits(pattern, SITE + below)).isFalse();
    assertThat(Wildcards.fits("/o*", SITE + below)).isTrue();
  }

  @Test
  void aSuggestionIsQuotedForAShellAndShowsNoToken() {
    assertThat(PathPatterns.of(List.of(SITE + "/it's/$(x)?csrf=secret"), false, text -> text))
        .containsExactly(
            new Survey.LeftOut(
                "/it's/$(x)?csrf={id}",
                1,
                SITE + "/it's/$(x)?csrf=…",
                false,
                "--include '/it'\\''s/$(x)?csrf={id}'"));
  }

  @Property(seed = "6", tries = 300)
  void everyAddressFitsASuggestedPattern(
      @ForAll @Size(max = 8)
          List<
                  @Chars({'/', '?', '#', '&', '=', 'a', 'b', '1', '*', '%', '\'', ';', '.'})
                  @StringLength(max = 40) String>
              paths) {
    List<String> urls = paths.stream().map(path -> SITE + "/" + path).toList();
    List<Survey.LeftOut> groups = PathPatterns.of(urls, false, text -> text);
    assertThat(urls)
        .allMatch(url -> groups.stream().anyMatch(group -> Wildcards.fits(group.pattern(), url)));
    assertThat(urls).noneMatch(url -> Actions.inAddress(url, true));
  }
}
