package org.curbcut.cli.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.http.HttpResponse;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.curbcut.cli.sweep.Offer;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.label.Labels;
import org.curbcut.core.review.Decision;
import org.curbcut.core.run.Brief;
import org.curbcut.core.run.Manifest;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.RunStore;
import org.curbcut.core.verdict.Judgement;
import org.curbcut.dispatcher.intake.Intake;
import org.curbcut.dispatcher.intake.Workload;
import org.jspecify.annotations.Nullable;

/** A cluster, as a command with {@code --server} uses it. */
public final class Server {
  private static final byte[] NOTHING = {};

  private final Calls calls;
  private final ObjectStore store;
  private final Offer offer;

  /**
   * Asks the server what it offers, which also tries its address and our token.
   *
   * @throws InputException if it refuses, or is no dispatcher
   */
  public Server(String url, Settings settings) {
    this.calls = new Calls(url, settings);
    this.store = new ServerStore(calls);
    this.offer = read(calls.once("GET", "/v1/models", NOTHING), Offer.class);
  }

  public String url() {
    return calls.base();
  }

  public Offer offer() {
    return offer;
  }

  /** The run's records, to read. */
  public RunStore run(String id) {
    return new RunStore(store, id);
  }

  /** Its blobs and its runs' records, to read. */
  public ObjectStore store() {
    return store;
  }

  public JsonNode runs() {
    return call("GET", "/v1/runs", NOTHING);
  }

  public JsonNode status(String id) {
    return call("GET", path(id), NOTHING);
  }

  /** Uploads the files that the server lacks, and begins the run. */
  public RunStore submit(
      Workload workload, Brief brief, boolean failOnViolation, Consumer<String> notices) {
    Intake.Contents contents = new Intake(store, Clock.systemUTC(), notices).storePages(workload);
    Map<String, List<Labels.Entry>> labels =
        contents.labels().stream().collect(Collectors.groupingBy(Labels.Entry::page));
    List<String> usual = contents.pages().get(0).criteria();
    List<Submission.Page> pages =
        contents.pages().stream()
            .map(page -> page(page, labels.getOrDefault(page.id(), List.of()), usual))
            .toList();
    byte[] body =
        json(
            new Submission(
                UUID.randomUUID().toString(),
                workload.source(),
                pages,
                Map.of(),
                usual,
                List.of(),
                List.of(),
                null,
                null,
                brief,
                failOnViolation));
    return run(call("POST", "/v1/runs", body).path("id").asText());
  }

  private static Submission.Page page(
      Manifest.Page page, List<Labels.Entry> labels, List<String> usual) {
    return new Submission.Page(
        page.name(),
        null,
        null,
        page.snapshot(),
        page.site(),
        labels.isEmpty() && !page.criteria().equals(usual) ? page.criteria() : List.of(),
        labels.stream()
            .map(
                label -> new Submission.Label(label.criterion(), label.violated(), label.columns()))
            .toList());
  }

  /** Has the run go on, if there is anything to do, and returns its status. */
  public JsonNode resume(String id, boolean retryErrors, @Nullable BigDecimal budget) {
    return call("POST", path(id) + "/resume", json(new RunDesk.Resumption(retryErrors, budget)));
  }

  /** Stops the run, and returns its status. */
  public JsonNode cancel(String id) {
    return call("POST", path(id) + "/cancel", NOTHING);
  }

  /** Adds a revision to a row. */
  public void judge(String id, Judgement judgement) {
    var unused = found(calls.patiently("POST", path(id) + "/judgements", json(judgement)));
  }

  /** The auditor's decisions on the run's site. A server from before reviews has none. */
  public List<Decision> decisions(String id) {
    HttpResponse<byte[]> response = calls.patiently("GET", path(id) + "/decisions", NOTHING);
    return response.statusCode() == 404 ? List.of() : List.of(read(response, Decision[].class));
  }

  public void delete(String id) {
    var unused = found(calls.patiently("DELETE", path(id), NOTHING));
  }

  private String path(String id) {
    return "/v1/runs/" + run(id).id();
  }

  private static byte[] json(Object value) {
    return Json.compact(value).getBytes(UTF_8);
  }

  private JsonNode call(String method, String path, byte[] body) {
    return read(calls.patiently(method, path, body), JsonNode.class);
  }

  private byte[] found(HttpResponse<byte[]> response) {
    if (response.statusCode() == 404) {
      throw new InputException(calls.complaint(response));
    }
    return response.body();
  }

  private <T> T read(HttpResponse<byte[]> response, Class<T> type) {
    try {
      return Json.MAPPER.readValue(found(response), type);
    } catch (IOException notOurs) {
      throw new InputException(calls.complaint(response), notOurs);
    }
  }
}
