package org.curbcut.cli.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.curbcut.cli.sweep.Offer;
import org.curbcut.cli.sweep.Ranges;
import org.curbcut.cli.sweep.Strict;
import org.curbcut.core.Causes;
import org.curbcut.core.Hashes;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Brokers;
import org.curbcut.core.message.Event;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.core.store.StoreException;
import org.curbcut.report.Results;
import org.curbcut.web.Answer;
import org.curbcut.web.Web;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The routes under {@code /v1}, which {@code openapi.json} describes, and the web interface. */
public final class Api {
  static final int MAX_SUBMISSION_MEGABYTES = 16;
  private static final int SMALL_SUBMISSION_BYTES = 64 * 1024;
  private static final int MAX_BLOB_MEGABYTES = 64;
  private static final int MAX_PAGE_OF_RESULTS = 1000;
  private static final long LISTING_BYTES_A_ROW = 200;
  private static final String RUN = "/v1/runs/:run";
  private static final String PAGES = "/(?!q/|v1/).*";
  private static final String BLOB = "/v1/blobs/:hash";
  private static final String RECORD = "\\w[\\w-]{0,200}(/\\w[\\w-]{0,200}){0,4}(\\.json)?";
  private static final Logger LOG = LoggerFactory.getLogger(Api.class);

  private interface Action {
    void answer(RoutingContext context) throws IOException;
  }

  private final ObjectStore store;
  private final Blobs blobs;
  private final Offer offer;
  private final Views views;
  private final RunDesk desk;
  private final EventStream events;
  private final WebDesk webDesk;
  private final Web web;
  private final Transfers transfers = new Transfers();

  /** Apart from the others, since one can last an hour. */
  private final Transfers listings = new Transfers();

  /** {@code publish} returns once the event is safely queued. */
  public Api(ObjectStore store, Offer offer, Brokers brokers, Consumer<Event> publish) {
    this(store, offer, brokers, publish, Settings.fromEnvironment());
  }

  /** As above. The visits that the web interface starts get these settings. */
  public Api(
      ObjectStore store, Offer offer, Brokers brokers, Consumer<Event> publish, Settings settings) {
    this.store = store;
    this.blobs = new Blobs(store);
    this.offer = offer;
    this.views = new Views(store);
    this.desk = new RunDesk(store, views, offer, publish);
    this.events = new EventStream(brokers, desk, views);
    this.webDesk = new WebDesk(desk, offer, settings);
    this.web = new Web(store, webDesk);
  }

  public void route(Router router) {
    on(
        router.get("/v1/openapi.json"),
        c ->
            Replies.bytes(
                c, Replies.JSON, Resources.text(Api.class, "openapi.json").getBytes(UTF_8)));
    on(router.get("/v1/models"), c -> Replies.json(c, 200, offer));
    on(router.route(BLOB).method(HttpMethod.HEAD).method(HttpMethod.GET), this::getBlob);
    on(router.put(BLOB).handler(transfers.upTo(MAX_BLOB_MEGABYTES)), this::putBlob);
    on(router.get("/v1/runs"), c -> Replies.json(c, 200, desk.all()));
    on(router.post("/v1/runs").handler(transfers.upTo(MAX_SUBMISSION_MEGABYTES)), this::submit);
    on(router.get(RUN), c -> status(c, 200, run(c)));
    on(router.delete(RUN), this::delete);
    on(router.post(RUN + "/cancel"), this::cancel);
    on(router.post(RUN + "/resume").handler(transfers.upTo(1)), this::resume);
    on(
        router.post(RUN + "/judgements").handler(transfers.upTo(MAX_SUBMISSION_MEGABYTES)),
        this::judge);
    on(router.get(RUN + "/events"), c -> events.serve(c, run(c)));
    on(router.get(RUN + "/results"), this::results);
    on(router.get(RUN + "/results.csv"), this::resultsCsv);
    on(router.get(RUN + "/traces/:row"), this::trace);
    on(router.get(RUN + "/decisions"), c -> Replies.json(c, 200, views.reviews(run(c)).all()));
    on(router.get(RUN + "/records"), this::record);
    router
        .route("/v1/*")
        .handler(
            c ->
                Replies.refuse(
                    c,
                    404,
                    "There is no route %s %s. /v1/openapi.json lists them."
                        .formatted(c.request().method(), c.normalizedPath())));
    on(router.getWithRegex(PAGES), c -> page(c, ""));
    on(
        router.postWithRegex(PAGES).handler(transfers.upTo(1)),
        c -> page(c, new String(Transfers.body(c), UTF_8)));
  }

  private void page(RoutingContext context, String form) throws IOException {
    HttpServerRequest request = context.request();
    String host = request.localAddress().hostAddress();
    webDesk.listensAt(
        "http://"
            + (host.contains(":") ? "[" + host + "]" : host)
            + ":"
            + request.localAddress().port());
    Answer answer =
        web.answer(
            request.method().name(),
            context.normalizedPath(),
            requireNonNullElse(request.query(), ""),
            form);
    answer.headers().forEach(context.response()::putHeader);
    var unused =
        context.response().setStatusCode(answer.status()).end(Buffer.buffer(answer.body()));
  }

  /** Ends the responses that would otherwise go on. */
  public void stop() {
    events.stop();
    webDesk.stop();
  }

  private static void on(Route route, Action action) {
    route.blockingHandler(
        context -> {
          try {
            action.answer(context);
          } catch (Refusal e) {
            Replies.refuse(context, e.status(), String.valueOf(e.getMessage()));
          } catch (InputException e) {
            Replies.refuse(context, 400, String.valueOf(e.getMessage()));
          } catch (StoreException | KafkaException e) {
            Replies.refuse(context, 503, String.valueOf(e.getMessage()));
          } catch (IOException | UncheckedIOException e) {
            Replies.refuse(context, 500, Causes.root(e));
          } catch (RuntimeException e) {
            LOG.error("A request failed unexpectedly", e);
            Replies.refuse(
                context, 500, "Curbcut failed unexpectedly. The server's log says where.");
          }
        },
        false);
  }

  private RunStore run(RoutingContext context) {
    return desk.find(context.pathParam("run"));
  }

  private void status(RoutingContext context, int code, RunStore run) {
    Replies.json(context, code, desk.statusWithScore(run));
  }

  private static String hash(RoutingContext context) {
    String hash = context.pathParam("hash");
    if (!Hashes.isHash(hash)) {
      throw new InputException("A blob is named by its SHA-256 hash, in lower-case hex.");
    }
    return hash;
  }

  private void getBlob(RoutingContext context) throws IOException {
    String hash = hash(context);
    long size =
        blobs.size(hash).orElseThrow(() -> new Refusal(404, "There is no blob " + hash + "."));
    if (context.request().method().equals(HttpMethod.HEAD)) {
      Replies.sized(context, Replies.BYTES, size).close();
    } else {
      transfers.send(context, Replies.BYTES, size, () -> blobs.get(hash));
    }
  }

  private void putBlob(RoutingContext context) {
    byte[] content = Transfers.body(context);
    if (!Hashes.of(content).equals(hash(context))) {
      throw new InputException("The body has another hash: " + Hashes.of(content) + ".");
    }
    blobs.put(content);
    var unused = context.response().setStatusCode(204).end();
  }

  /** A large one takes minutes and much of the heap, so small ones have a queue of their own. */
  private void submit(RoutingContext context) {
    byte[] body = Transfers.body(context);
    Supplier<RunDesk.Accepted> work =
        () -> desk.submit(Strict.read(body, Submission.class, "The submission"));
    RunDesk.Accepted accepted;
    if (body.length > SMALL_SUBMISSION_BYTES) {
      accepted = views.inTurn(work);
    } else {
      synchronized (this) {
        accepted = work.get();
      }
    }
    context.response().putHeader("Location", "/v1/runs/" + accepted.run().id());
    status(context, accepted.isNew() ? 201 : 200, accepted.run());
  }

  private void cancel(RoutingContext context) {
    RunStore run = run(context);
    desk.cancel(run);
    status(context, 200, run);
  }

  private void resume(RoutingContext context) {
    RunStore run = run(context);
    byte[] body = Transfers.body(context);
    desk.resume(
        run,
        body.length == 0
            ? new RunDesk.Resumption(false, null)
            : Strict.read(body, RunDesk.Resumption.class, "The request"));
    status(context, 200, run);
  }

  private void judge(RoutingContext context) {
    RunStore run = run(context);
    desk.judge(run, SubmittedJudgement.read(Transfers.body(context)));
    var unused = context.response().setStatusCode(204).end();
  }

  private void delete(RoutingContext context) {
    desk.delete(run(context));
    var unused = context.response().setStatusCode(204).end();
  }

  private void results(RoutingContext context) {
    int offset = number(context, "offset", 0, 0, Integer.MAX_VALUE);
    int limit = number(context, "limit", 100, 1, MAX_PAGE_OF_RESULTS);
    Results results = views.results(run(context));
    Replies.json(
        context,
        200,
        Json.MAPPER
            .createObjectNode()
            .put("total", results.size())
            .putPOJO("rows", results.json(offset, limit)));
  }

  private static int number(RoutingContext context, String name, int usual, int least, int most) {
    String written = requireNonNullElse(context.request().getParam(name), String.valueOf(usual));
    if (!written.matches("[0-9]{1,9}")) {
      throw new InputException(name + " must be a whole number of up to nine digits.");
    }
    return Ranges.within(name, Integer.parseInt(written), least, most);
  }

  private void resultsCsv(RoutingContext context) throws IOException {
    Results results = views.results(run(context));
    listings.holding(
        LISTING_BYTES_A_ROW * results.size(),
        () -> {
          Writer out = Replies.stream(context, "text/csv");
          results.csv(out);
          out.close();
        });
  }

  private void trace(RoutingContext context) {
    String row = context.pathParam("row");
    Replies.json(
        context,
        200,
        views
            .results(run(context))
            .trace(row)
            .orElseThrow(() -> new Refusal(404, "The run has no answered row " + row + ".")));
  }

  /** A stored record of the run, or the names in one of its folders. */
  private void record(RoutingContext context) throws IOException {
    String run = desk.findLately(context.pathParam("run")).id();
    String path = requireNonNullElse(context.request().getParam("path"), "");
    if (!path.matches(RECORD)) {
      throw new InputException(
          "path must name a record or a folder of a run, such as brief.json or rows.");
    }
    String key = "runs/" + run + "/" + path;
    Supplier<byte[]> fetch =
        () -> store.get(key).orElseThrow(() -> new Refusal(404, "There is no " + key + "."));
    if (path.equals("manifest.json") || path.equals("labels.json")) {
      transfers.send(context, Replies.JSON, store.size(key).orElse(0L), fetch);
    } else if (path.endsWith(".json")) {
      Replies.bytes(context, Replies.JSON, fetch.get());
    } else if (path.matches("rows|traces|claims|spend")) {
      listings.holding(
          LISTING_BYTES_A_ROW * views.listing(run(context)).rows(),
          () -> Replies.json(context, 200, store.list(key)));
    } else {
      Replies.json(context, 200, store.list(key));
    }
  }
}
