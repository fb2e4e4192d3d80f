package org.curbcut.crawl;

import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import crawlercommons.sitemaps.AbstractSiteMap;
import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapIndex;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.UnknownFormatException;
import java.io.IOException;
import java.net.URL;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.core.InputException;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.secret.Secrets;

/** What a site tells crawlers: its robots.txt and its sitemaps. */
final class RobotsAndSitemaps {
  private static final int MAX_SITEMAPS = 50;
  private static final Duration LONGEST_DELAY = Duration.ofSeconds(60);

  private final LiveSession session;
  private final Map<String, BaseRobotRules> robots = new HashMap<>();

  RobotsAndSitemaps(LiveSession session) {
    this.session = session;
  }

  boolean allow(String url) {
    return robots.computeIfAbsent(Addresses.origin(url), this::robots).isAllowed(url);
  }

  private BaseRobotRules robots(String origin) {
    String url = origin + "/robots.txt";
    SimpleRobotRulesParser parser = new SimpleRobotRulesParser();
    Exchange file = session.fetch(url).orElse(null);
    if (file == null || file.status() != 200) {
      return parser.failedFetch(file == null || file.status() >= 500 ? 500 : 404);
    }
    BaseRobotRules rules =
        parser.parseContent(url, file.body().get(), file.type(), List.of("curbcut"));
    session.slowTo(
        Duration.ofMillis(Math.max(0, Math.min(rules.getCrawlDelay(), LONGEST_DELAY.toMillis()))));
    return rules;
  }

  /**
   * The pages that a sitemap lists, or the sitemaps of its origin that an index lists.
   *
   * @throws InputException if one cannot be read
   */
  List<String> pages(String sitemap) {
    List<String> pages = new ArrayList<>();
    Deque<String> unread = new ArrayDeque<>(List.of(sitemap));
    for (int read = 0; read < MAX_SITEMAPS && !unread.isEmpty(); read++) {
      AbstractSiteMap map = read(unread.pop());
      if (map instanceof SiteMapIndex index) {
        index.getSitemaps().stream()
            .map(part -> part.getUrl().toString())
            .filter(part -> Addresses.origin(part).equals(Addresses.origin(sitemap)))
            .filter(part -> !Actions.endsInVerb(part))
            .forEach(unread::add);
      } else if (map instanceof SiteMap part) {
        part.getSiteMapUrls().forEach(page -> pages.add(page.getUrl().toString()));
      }
    }
    if (pages.isEmpty()) {
      throw new InputException("The sitemap " + sitemap + " lists no page.");
    }
    return pages;
  }

  private AbstractSiteMap read(String url) {
    String cannot = "Cannot read the sitemap " + Secrets.hiddenIn(url) + ". ";
    Exchange file =
        session
            .fetch(url)
            .orElseThrow(
                () ->
                    new InputException(
                        cannot + session.connectionFailure(url).orElse("There was no answer.")));
    if (file.status() != 200) {
      throw new InputException(cannot + "The server answered with status " + file.status() + ".");
    }
    try {
      return new SiteMapParser(false).parseSiteMap(file.body().get(), new URL(url));
    } catch (UnknownFormatException | IOException e) {
      throw new InputException(cannot + "It is not a sitemap.", e);
    }
  }
}
