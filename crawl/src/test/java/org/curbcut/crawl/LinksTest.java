package org.curbcut.crawl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinksTest {
  @ParameterizedTest
  @CsvSource({
    "/logout,Leave,true",
    "/users/sign_out,Bye,true",
    "/wp-login.php?action=logout,x,true",
    "/s/7,Log out,true",
    "/items/4/delete,x,true",
    "/deleteItem?id=2,x,true",
    "/cart?do=remove,x,true",
    "/i/9,Remove this item,true",
    "/Account/LogOff.aspx,x,true",
    "/blog/how-to-delete-old-files,How to delete old files,false",
    "/cancellation-policy,Cancellations,false",
    "/login,Log in,false",
    "/catalog-outdoor,Outdoor,false"
  })
  void linksThatActAreToldFromPages(String path, String text, boolean acts) {
    assertThat(Links.acts(new Links.Link("https://shop.test" + path, text, false, false)))
        .isEqualTo(acts);
  }
}
