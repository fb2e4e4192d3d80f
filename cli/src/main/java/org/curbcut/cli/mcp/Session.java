package org.curbcut.cli.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.curbcut.cli.api.Listing;
import org.curbcut.cli.api.Server;
import org.curbcut.cli.judge.Court;
import org.curbcut.cli.judge.Docket;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Settings;
import org.curbcut.core.criteria.Catalog;
import org.curbcut.core.page.Snapshot;
import org.curbcut.core.row.Verdict;
import org.curbcut.core.run.Limits;
import org.curbcut.core.store.Blobs;
import org.curbcut.core.verdict.Objection;
import org.curbcut.core.verdict.Submission;
import org.curbcut.dispatcher.intake.AuditInput;
import org.curbcut.dispatcher.intake.Intake;
import org.curbcut.dispatcher.intake.Workload;
import org.curbcut.judge.method.Browsing;
import org.curbcut.judge.method.Methods;
import org.curbcut.judge.method.Shown;
import org.curbcut.judge.method.Sitting;
import org.curbcut.probes.inspect.ToolSpec;
import org.jspecify.annotations.Nullable;

/** One agent's work: the page or row that its browser tools act on, and the runs that it judges. */
public final class Session implements AutoCloseable {
  private static final int RUNS_LISTED = 20;
  private static final int CLOSING_SECONDS = 5;

  private final Court court;
  private final Function<Docket, Path> out;
  private final Consumer<String> notices;
  private final ChildAudit audits;
  private final Map<String, ToolSpec> own = new LinkedHashMap<>();
  private final Map<String, Workbench> benches = new HashMap<>();
  private final Lock working = new ReentrantLock();
  private @Nullable Browsing page;
  private @Nullable Taken taken;

  private record Taken(Workbench bench, Sitting sitting) {}

  /** {@code out} gives the folder of a run's files. */
  public Session(
      Settings settings, Court court, Function<Docket, Path> out, Consumer<String> notices) {
    this.court = court;
    this.out = out;
    this.notices = notices;
    this.audits = new ChildAudit(settings, court.server());
    for (Map.Entry<String, JsonNode> tool :
        Json.resource(Session.class, "tools.json").properties()) {
      ObjectNode schema = tool.getValue().deepCopy();
      own.put(
          tool.getKey(),
          new ToolSpec(tool.getKey(), schema.remove("description").asText(), schema, false));
    }
  }

  List<ToolSpec> tools() {
    return Stream.of(own.values(), Methods.loopTools(), court.inspector().tools())
        .<ToolSpec>flatMap(Collection::stream)
        .toList();
  }

  byte[] image(String blob) {
    return new Blobs(court.store()).get(blob);
  }

  Shown call(String tool, JsonNode given, String judge) throws Objection {
    working.lock();
    try {
      ToolSpec spec = own.get(tool);
      return spec == null ? act(tool, given, judge) : manage(tool, Arguments.checked(spec, given));
    } finally {
      working.unlock();
    }
  }

  private Shown manage(String tool, Arguments arguments) throws Objection {
    return switch (tool) {
      case "audit" ->
          results(
              audits.run(
                  arguments.list("pages"), arguments.list("criteria"), arguments.optional("root")),
              List.of());
      case "get_results" -> results(arguments.text("run"), arguments.list("criteria"));
      case "list_runs" -> say(Json.compact(runs()));
      case "get_skill" ->
          say(
              arguments
                  .optional("criterion")
                  .map(Catalog::get)
                  .map(Skills::of)
                  .orElseGet(Skills::index));
      case "open_page" ->
          openPage(arguments.text("page"), arguments.optional("root").map(Path::of).orElse(null));
      case "next_row" -> nextRow(arguments);
      default -> throw new IllegalArgumentException("tools.json names " + tool);
    };
  }

  private Shown act(String tool, JsonNode arguments, String judge) throws Objection {
    Taken row = taken;
    if (row == null) {
      if (page == null || tool.equals(Submission.TOOL)) {
        throw new Objection(
            tool.equals(Submission.TOOL)
                ? "No row is taken. Call next_row first."
                : "No page is open. Call next_row or open_page first.");
      }
      return page.call(tool, arguments);
    }
    Shown shown = row.sitting().call(tool, arguments);
    Verdict verdict = shown.verdict();
    if (verdict == null) {
      return shown;
    }
    Optional<String> stays = Docket.outranks(row.sitting(), verdict.result());
    if (stays.isPresent()) {
      putAway();
      return say("Not applied. " + stays.get());
    }
    row.bench().docket().checkAtRest();
    row.bench().docket().record(row.sitting(), judge, verdict);
    putAway();
    String receipt = shown.text() + " The row is stored as " + verdict.result() + ".";
    try {
      row.bench().answered();
    } catch (InputException e) {
      receipt += " " + e.getMessage();
    }
    return new Shown(receipt, List.of(), shown.refused(), verdict);
  }

  private Shown nextRow(Arguments arguments) throws Objection {
    Workbench bench = bench(arguments.text("run"));
    Docket docket = bench.docket();
    docket.checkAtRest();
    String named = arguments.optional("row").orElse(null);
    Workbench.Next next =
        named != null
            ? new Workbench.Next(docket.find(named), 0)
            : bench
                .next(arguments.optional("condition").orElse(null), arguments.list("criteria"))
                .orElse(null);
    putAway();
    if (next == null) {
      bench.catchUp();
      long skipped = bench.putBack();
      return say(
          (skipped == 0
                  ? "No open row is left."
                  : "Only rows that you took and did not answer are left: "
                      + skipped
                      + ". next_row gives them again.")
              + " get_results gives the run's findings.");
    }
    Sitting sitting = docket.open(next.row(), true);
    taken = new Taken(bench, sitting);
    return new Shown(
        "Row %s, criterion %s.%s\n\n%s\n\n%s"
            .formatted(
                next.row().id(),
                next.row().criterion(),
                named == null ? " Open rows after this one: " + next.left() + "." : "",
                sitting.system(),
                sitting.opening().text()),
        sitting.opening().images(),
        false,
        null);
  }

  private Shown openPage(String file, @Nullable Path root) {
    Workload workload = AuditInput.read(List.of(file), List.of(), root);
    Workload.Page only = workload.pages().get(0);
    if (only.site() != null) {
      throw new InputException(file + " is a folder, and open_page takes one page.");
    }
    Blobs blobs = new Blobs(court.store());
    Snapshot snapshot =
        requireNonNull(
            new Intake(court.store(), Clock.systemUTC(), notices)
                .snapshots(workload)
                .get(only.file()));
    putAway();
    page =
        new Browsing(
            court
                .inspector()
                .open(
                    blobs.putRecord(snapshot),
                    UUID.randomUUID().toString(),
                    Duration.ofSeconds(Limits.DEFAULT.pageSeconds())),
            blobs);
    return say("The browser tools and probes now act on a copy of this page. Nothing is recorded.");
  }

  private Shown results(String run, List<String> criteria) {
    Workbench bench = bench(run);
    ObjectNode json =
        Findings.of(bench.docket(), bench.catchUp(), bench.docket().among(null, criteria));
    bench.report().ifPresent(report -> json.put("report", report.toString()));
    return say(json.toString());
  }

  private List<JsonNode> runs() {
    Server server = court.server();
    Stream<JsonNode> all =
        server == null ? Listing.all(court.store(), notices).stream() : server.runs().valueStream();
    return all.limit(RUNS_LISTED)
        .map(
            run ->
                run instanceof ObjectNode bench && run.path("command").asText().equals("bench")
                    ? bench.<JsonNode>without("source")
                    : run)
        .toList();
  }

  private Workbench bench(String run) {
    return benches.computeIfAbsent(
        run,
        id -> {
          Docket docket = court.docket(id);
          return new Workbench(docket, () -> out.apply(docket));
        });
  }

  private static Shown say(String text) {
    return new Shown(text, List.of(), false, null);
  }

  /** A row that was taken and not answered stays open. */
  private void putAway() {
    if (taken != null) {
      taken.sitting().close();
      taken = null;
    }
    if (page != null) {
      page.close();
      page = null;
    }
  }

  /** Gives a call in progress a moment to end, and brings the runs' files up to date. */
  @Override
  public void close() {
    audits.stop();
    try {
      if (working.tryLock(CLOSING_SECONDS, TimeUnit.SECONDS)) {
        try {
          benches.values().stream().filter(Workbench::isBehind).forEach(Workbench::catchUp);
        } finally {
          working.unlock();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
