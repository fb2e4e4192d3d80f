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
  private static final int MAX_SKIPPED = 200;

  /** Visits that give no page, such as duplicates, cannot go on for ever. */
  private static final int MAX_VISITS_PER_PAGE = 3;

  /**
   * The chosen pages by name, in the order in which they were found.
   *
   * @param apart the names of states and of pages that failed, which are compared with no other
   * @param survey null if the user named every page
   */
  public record Result(Map<String, Snapshot> pages, Set<String> apart, @Nullable Survey survey) {}

  private record QueuedPage(String url, int depth, boolean named) {}

  private final LiveSession session;
  private final CrawlPlan plan;
  private final Consumer<String> status;
  private final RobotsAndSitemaps robotsAndSitemaps;
  private final Deque<QueuedPage> queue = new ArrayDeque<>();
  private final Set<String> origins = new HashSet<>();
  private final Set<String> seen = new HashSet<>();
  private final Map<String, String> byContent = new HashMap<>();
  private final Map<String, Snapshot> pages = new LinkedHashMap<>();
  private final Map<String, Sample.Structure> structures = new LinkedHashMap<>();
  private final List<Survey.Skipped> skipped = new ArrayList<>();
  private @Nullable String limit;

  /** {@code status} is given a line of progress for each page. */
  public Crawl(LiveSession session, CrawlPlan plan, Consumer<String> status) {
    this.session = session;
    this.plan = plan;
    this.status = status;
    this.robotsAndSitemaps = new RobotsAndSitemaps(session);
  }

  public Result run() {
    session.signIn();
    Stream.concat(plan.named().stream(), plan.sitemaps().stream())
        .forEach(url -> origins.add(Addresses.origin(url)));
    for (String url : plan.named()) {
      seen.add(Addresses.canonical(url));
      queue.add(new QueuedPage(url, 0, true));
    }
    for (String sitemap : plan.sitemaps()) {
      for (String url : robotsAndSitemaps.pages(sitemap)) {
        if (!origins.contains(Addresses.origin(url))) {
          skip(url, "The sitemap lists it, but it has another origin.");
        }
        enqueue(new Links.Link(url, "", false, false), 0);
      }
    }
    for (int visits = 0; !queue.isEmpty(); visits++) {
      if (!queue.getFirst().named()
          && (pages.size() >= plan.maxPages() || visits >= MAX_VISITS_PER_PAGE * plan.maxPages())) {
        limit = "--max-pages " + plan.maxPages();
        break;
      }
      visit(queue.pop());
    }
    return choose();
  }

  private void visit(QueuedPage queued) {
    status.accept("Visiting page %d, with %d to go…".formatted(pages.size() + 1, queue.size()));
    RecordedPage page = session.visit(queued.url());
    String finalUrl = page.fault() == null ? page.summary().url() : queued.url();
    String name =
        session.scrub(
            queued.named() ? queued.url() : Addresses.origin(finalUrl) + pathOf(finalUrl));
    String content = Hashes.of(page.summary().content());
    if (queued.named()) {
      origins.add(Addresses.origin(finalUrl));
    } else if (!page.html() || !origins.contains(Addresses.origin(finalUrl))) {
      skip(queued.url(), page.html() ? "It redirects to another origin." : "It is no HTML page.");
      return;
    } else if (pages.containsKey(name) || byContent.containsKey(content)) {
      skip(queued.url(), "It is the same page as " + byContent.getOrDefault(content, name));
      return;
    }
    seen.add(Addresses.canonical(finalUrl));
    pages.put(name, page.snapshot());
    if (page.fault() == null) {
      byContent.putIfAbsent(content, name);
      structures.put(
          name, new Sample.Structure(page.summary().features(), page.summary().shapes()));
      if (plan.crawl()) {
        // Links that act come first, so that a plainer link to the same address is not followed.
        page.summary().links().stream()
            .sorted(Comparator.comparing(link -> !Links.acts(link)))
            .forEach(link -> enqueue(link, queued.depth() + 1));
      }
    }
  }

  /** As {@link Addresses#local}, but an index file keeps its name, which the server may need. */
  private static String pathOf(String url) {
    String local = Addresses.local(url);
    return Addresses.path(url) + local.substring(Addresses.withoutQuery(local).length());
  }

  private void enqueue(Links.Link link, int depth) {
    String url = link.url();
    if (!Addresses.isValid(url)
        || !origins.contains(Addresses.origin(url))
        || Links.isFile(link)
        || seen.contains(Addresses.canonical(url))) {
      return;
    }
    if (depth > plan.maxDepth()) {
      limit = "--max-depth " + plan.maxDepth();
      return;
    }
    seen.add(Addresses.canonical(url));
    if (Links.acts(link)) {
      skip(url, "It may sign out or change something.");
    } else if (plan.exclude().stream()
        .anyMatch(pattern -> Links.matches(pattern, Addresses.local(url)))) {
      skip(url, "--exclude names it.");
    } else if (plan.obeyRobots() && !robotsAndSitemaps.allow(url)) {
      skip(url, "robots.txt forbids it, or could not be read.");
    } else {
      queue.add(new QueuedPage(Addresses.origin(url) + pathOf(url), depth, false));
    }
  }

  private void skip(String url, String reason) {
    if (skipped.size() < MAX_SKIPPED) {
      skipped.add(new Survey.Skipped(session.scrub(Texts.cut(url, 500)), reason));
    }
  }

  private Result choose() {
    int found = pages.size();
    CrawlPlan.Sampling sampling = plan.sample();
    List<String> named = plan.named().stream().map(session::scrub).toList();
    Sample sample =
        sampling == null
            ? Sample.NONE
            : Sample.of(
                structures,
                sampling,
                name -> named.contains(name) || plan.kept().contains(Addresses.local(name)));
    if (sampling != null) {
      pages.keySet().removeIf(name -> structures.containsKey(name) && !sample.holds(name));
    }
    plan.states()
        .forEach(
            (name, steps) -> {
              status.accept("Reaching " + name + "…");
              Snapshot state = session.reach(steps).snapshot();
              pages.put(
                  session.scrub(Addresses.withoutFragment(requireNonNull(steps.get(0).address())))
                      + "#!/"
                      + URLEncoder.encode(name, UTF_8).replace('+', '-'),
                  state);
            });
    Set<String> apart = new HashSet<>(pages.keySet());
    apart.removeAll(structures.keySet());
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
