package org.curbcut.crawl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLEncoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.curbcut.core.Texts;
import org.curbcut.core.page.Addresses;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.page.Survey;
import org.jspecify.annotations.Nullable;

/** Finds a site's pages, breadth first, and chooses those to audit. */
public final class Crawl {
  private static final int MOST_SKIPPED = 200;

  /** Visits that give no page, such as duplicates, cannot go on for ever. */
  private static final int VISITS_A_PAGE = 3;

  /**
   * The chosen pages by name, in the order in which they were found.
   *
   * @param apart the names of states and of pages that failed, which are compared with no other
   * @param survey null if the user named every page
   */
  public record Result(Map<String, Snapshot> pages, Set<String> apart, @Nullable Survey survey) {}

  private record Lead(String url, int depth, boolean named) {}

  private final LiveSession visitor;
  private final CrawlPlan plan;
  private final Consumer<String> status;
  private final RobotsAndSitemaps directions;
  private final Deque<Lead> leads = new ArrayDeque<>();
  private final Set<String> origins = new HashSet<>();
  private final Set<String> met = new HashSet<>();
  private final Map<String, String> byContent = new HashMap<>();
  private final Map<String, Snapshot> pages = new LinkedHashMap<>();
  private final Map<String, Sample.Build> builds = new LinkedHashMap<>();
  private final List<Survey.Skipped> skipped = new ArrayList<>();
  private @Nullable String limit;

  /** {@code status} hears how far it has come. */
  public Crawl(LiveSession visitor, CrawlPlan plan, Consumer<String> status) {
    this.visitor = visitor;
    this.plan = plan;
    this.status = status;
    this.directions = new RobotsAndSitemaps(visitor);
  }

  public Result run() {
    visitor.signIn();
    Stream.concat(plan.named().stream(), plan.sitemaps().stream())
        .forEach(url -> origins.add(Addresses.origin(url)));
    for (String url : plan.named()) {
      met.add(Addresses.canonical(url));
      leads.add(new Lead(url, 0, true));
    }
    for (String sitemap : plan.sitemaps()) {
      for (String url : directions.pages(sitemap)) {
        if (!origins.contains(Addresses.origin(url))) {
          skip(url, "The sitemap lists it, but it has another origin.");
        }
        consider(new Links.Link(url, "", false, false), 0);
      }
    }
    for (int visits = 0; !leads.isEmpty(); visits++) {
      if (!leads.getFirst().named()
          && (pages.size() >= plan.maxPages() || visits >= VISITS_A_PAGE * plan.maxPages())) {
        limit = "--max-pages " + plan.maxPages();
        break;
      }
      follow(leads.pop());
    }
    return choose();
  }

  private void follow(Lead lead) {
    status.accept("Visiting page %d, with %d to go…".formatted(pages.size() + 1, leads.size()));
    RecordedPage page = visitor.visit(lead.url());
    String landed = page.fault() == null ? page.look().url() : lead.url();
    String name =
        visitor.scrub(lead.named() ? lead.url() : Addresses.origin(landed) + pathOf(landed));
    String content = Hashes.of(page.look().content());
    if (lead.named()) {
      origins.add(Addresses.origin(landed));
    } else if (!page.html() || !origins.contains(Addresses.origin(landed))) {
      skip(lead.url(), page.html() ? "It redirects to another origin." : "It is no HTML page.");
      return;
    } else if (pages.containsKey(name) || byContent.containsKey(content)) {
      skip(lead.url(), "It is the same page as " + byContent.getOrDefault(content, name));
      return;
    }
    met.add(Addresses.canonical(landed));
    pages.put(name, page.snapshot());
    if (page.fault() == null) {
      byContent.putIfAbsent(content, name);
      builds.put(name, new Sample.Build(page.look().features(), page.look().shapes()));
      if (plan.crawl()) {
        // Links that act come first, so that a plainer link to the same address is not followed.
        page.look().links().stream()
            .sorted(Comparator.comparing(link -> !Links.acts(link)))
            .forEach(link -> consider(link, lead.depth() + 1));
      }
    }
  }

  /** As {@link Addresses#local}, but an index file keeps its name, which the server may need. */
  private static String pathOf(String url) {
    String path = url.replaceFirst("^[^/]*//[^/]*", "").replaceFirst("[?#].*", "");
    return path + Addresses.local(url).replaceFirst("^[^?#]*", "");
  }

  private void consider(Links.Link link, int depth) {
    String url = link.url();
    if (!Addresses.isValid(url)
        || !origins.contains(Addresses.origin(url))
        || Links.isFile(link)
        || met.contains(Addresses.canonical(url))) {
      return;
    }
    if (depth > plan.maxDepth()) {
      limit = "--max-depth " + plan.maxDepth();
      return;
    }
    met.add(Addresses.canonical(url));
    if (Links.acts(link)) {
      skip(url, "It may sign out or change something.");
    } else if (plan.exclude().stream()
        .anyMatch(pattern -> Links.matches(pattern, Addresses.local(url)))) {
      skip(url, "--exclude names it.");
    } else if (plan.obeyRobots() && !directions.allow(url)) {
      skip(url, "robots.txt forbids it, or could not be read.");
    } else {
      leads.add(new Lead(Addresses.origin(url) + pathOf(url), depth, false));
    }
  }

  private void skip(String url, String reason) {
    if (skipped.size() < MOST_SKIPPED) {
      skipped.add(new Survey.Skipped(visitor.scrub(Texts.cut(url, 500)), reason));
    }
  }

  private Result choose() {
    int found = pages.size();
    CrawlPlan.Sampling sampling = plan.sample();
    Sample sample =
        sampling == null
            ? Sample.NONE
            : Sample.of(
                builds,
                sampling,
                name -> plan.named().contains(name) || plan.kept().contains(Addresses.local(name)));
    if (sampling != null) {
      pages.keySet().removeIf(name -> builds.containsKey(name) && !sample.holds(name));
    }
    plan.states()
        .forEach(
            (name, steps) -> {
              status.accept("Reaching " + name + "…");
              Snapshot state = visitor.reach(steps).snapshot();
              pages.put(
                  visitor.scrub(requireNonNull(steps.get(0).address()).replaceFirst("#.*", ""))
                      + "#!/"
                      + URLEncoder.encode(name, UTF_8).replace('+', '-'),
                  state);
            });
    Set<String> apart = new HashSet<>(pages.keySet());
    apart.removeAll(builds.keySet());
    return new Result(
        pages,
        apart,
        plan.explores() || sampling != null
            ? new Survey(
                found,
                limit,
                sampling == null ? null : sampling.seed(),
                sample.templates(),
                sample.random(),
                skipped)
            : null);
  }
}
