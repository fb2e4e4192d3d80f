package org.curbcut.cli.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.curbcut.core.Json;
import org.curbcut.testing.WebServer;
import org.curbcut.testing.WebServer.Request;
import org.curbcut.testing.WebServer.Response;

/**
 * A members' site behind a login, with a cookie banner, a client-rendered section and a delete
 * button. Its header lacks one alternative, and its account page one label.
 */
final class MembersSite implements AutoCloseable {
  static final String PASSWORD = "Tr0ub4dor&<sea>-7731";
  static final String SESSION = "9f2c7be1a04d4c55b6e83a17d0c9e2f4";
  static final String STEPS =
      """
      login:
        - goto: /login
        - {fill: "#user", value: member}
        - {fill: "#password", env: SITE_PASSWORD}
        - click: form button
      states:
        - name: closing dialog
          steps:
            - goto: /account
            - click: "#close"
      """;

  private static final String STYLE =
      "body{font:1rem/1.5 sans-serif;margin:1rem 1rem 8rem}html{scroll-padding-bottom:8rem}nav"
          + " a{display:inline-block;padding:.5rem}"
          + "button,input{font:inherit;padding:.4rem;max-width:90%}li{padding:.3rem}iframe{max-width:95%}#cookies{position:fixed;inset:auto"
          + " 0 0;padding:.5rem;background:#eee}";
  private static final String SCRIPT =
      """
      const on = (id, work) => document.getElementById(id)?.addEventListener("click", work);
      on("accept", () => { document.cookie = "consent=yes"; cookies.remove(); });
      on("delete", () => fetch("/api/account", { method: "DELETE" }));
      on("close", () => fetch("/api/notice").then((reply) => reply.ok && closing.showModal()));
      if (window.orders && localStorage.token) {
        fetch("/api" + location.pathname).then((reply) => reply.json()).then((order) => {
          document.title = order.title;
          orders.innerHTML = `<h1>${order.title}</h1><table><tr><th>Item<th>Price<tr><td>Rope<td>4</table>` +
            order.others.map((n) => `<p><a href="/orders/${n}">Order ${n}</a>`).join("");
        });
      }
      """;

  final WebServer server;
  final WebServer partner;
  private final int each;
  volatile boolean labelled;
  volatile boolean faint;

  /** Has this many pages, besides the one to sign in on. */
  MembersSite(int pages) throws IOException {
    each = (pages - 5) / 3;
    partner =
        new WebServer(
            request ->
                Response.html(
                    "<!doctype html><html lang=en><title>Tides</title><button"
                        + " style='width:40px;height:40px'></button>"));
    server = new WebServer(this::answer);
  }

  int pages() {
    return 5 + 3 * each;
  }

  /** The requests that changed something, or that a crawl must not make. */
  List<String> harm() {
    return server.log().stream()
        .filter(
            line ->
                (!line.startsWith("GET") && !line.equals("POST /login"))
                    || line.matches(".*(logout|delete|private).*"))
        .toList();
  }

  private Response answer(Request request) {
    String path = request.path().replaceFirst("\\?.*", "");
    return switch (path) {
      case "/robots.txt" -> Response.of("text/plain", "User-agent: *\nDisallow: /private\n");
      case "/api/notice" -> Response.of("text/plain", "Thirty days");
      case "/site.css" -> Response.of("text/css", STYLE);
      case "/site.js" -> Response.of("text/javascript", SCRIPT);
      case "/logo.svg" ->
          Response.of(
              "image/svg+xml",
              "<svg xmlns='http://www.w3.org/2000/svg' width='60' height='60'><circle cx='30'"
                  + " cy='30' r='28' fill='teal'/></svg>");
      case "/login" -> login(request);
      default ->
          request.header("cookie").contains(SESSION)
              ? inside(path)
              : Response.redirect("/login?next=" + path);
    };
  }

  private static Response login(Request request) {
    if (URLDecoder.decode(request.body(), UTF_8).endsWith("password=" + PASSWORD)) {
      return Response.html(
              "<script>localStorage.token = '" + SESSION + "'; location = '/'</script>")
          .with("Set-Cookie", "session=" + SESSION + "; HttpOnly; Path=/");
    }
    return Response.html(
        "<title>Sign in</title><form method=post><input id=user name=user><input id=password"
            + " name=password type=password><button>Sign in</button></form>");
  }

  private Response inside(String path) {
    String number = path.replaceAll("\\D", "");
    if (path.startsWith("/api/orders")) {
      return Response.of(
          "application/json",
          Json.compact(
              Map.of(
                  "title",
                  "Order " + number,
                  "others",
                  IntStream.rangeClosed(1, number.isEmpty() ? each : 0).boxed().toList())));
    }
    return switch (path.replaceAll("\\d+", "N")) {
      case "/" ->
          page(
              "Harbour club",
              "<p%s>Welcome to the harbour club.</p><iframe title='Tides' src='%s'></iframe><p><a href='/private/minutes'>Committee minutes</a>"
                  .formatted(faint ? " style='color:#bbb'" : "", partner.url("/tides")));
      case "/news" ->
          page(
              "News",
              list("/news/", "Story")
                  + "<p>The club lends <a href=/boats>some of these</a>. <a href=/boats>Read"
                  + " more</a>");
      case "/boats" -> page("Boats", list("/boats/", "Boat"));
      case "/news/N" ->
          page(
              "Story " + number,
              "<article><h2>The story</h2><p>This story is number %s.</p><blockquote>Fair winds.</blockquote><aside><a href='/news/%s?utm_source=self'>Share story %s</a></aside></article>"
                  .formatted(number, number, number));
      case "/boats/N" ->
          page(
              "Boat " + number,
              "<section><h2>The boat</h2><dl><dt>Boat length<dd>%s metres</dl><div><a href='/boats/%s/delete'>Strike off this boat</a></div></section>"
                  .formatted(number, number));
      case "/orders", "/orders/N" -> frame("Orders", "<main id=orders></main>");
      case "/account" ->
          page(
              "Account",
              """
              <form method=post action=/account><p>%s<input id=nick name=nick></p>
              <input type=hidden name=old value="%s"><button>Save account</button></form>
              <p><button id=delete>Delete my account</button> <button id=close>Close my berth</button></p>
              <dialog id=closing><form method=dialog><p>Your berth will be given up.</p><select><option>May<option>June</select> <button>Keep it</button></form></dialog>
              """
                  .formatted(
                      labelled ? "<label for=nick>Boat name</label> " : "",
                      PASSWORD.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")));
      default -> Response.status(404);
    };
  }

  private String list(String path, String word) {
    return IntStream.rangeClosed(1, each)
        .mapToObj(n -> "<li><a href='%s%d'>%s %d</a>".formatted(path, n, word, n))
        .collect(joining("", "<ul>", "</ul>"));
  }

  private static Response page(String title, String content) {
    return frame(title, "<main><h1>" + title + "</h1>\n" + content + "</main>");
  }

  private static Response frame(String title, String main) {
    return Response.html(
        """
        <!doctype html><html lang=en><meta name=viewport content="width=device-width"><title>%s, Harbour club</title>
        <link rel=stylesheet href=/site.css><link rel=icon href="data:,">
        <header><img src=/logo.svg>
        <nav><a href=/>Home</a> <a href=/news>News</a> <a href=/boats>Boats</a> <a href=/orders>Orders</a> <a href=/account>Account</a> <a href=/logout>Leave</a></nav></header>
        %s
        <div id=cookies role=region aria-label=Cookies>We use cookies. <button id=accept>Accept cookies</button></div>
        <script src=/site.js></script>
        """
            .formatted(title, main));
  }

  @Override
  public void close() {
    server.close();
    partner.close();
  }
}
