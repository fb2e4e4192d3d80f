package org.curbcut.cli.api;

import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import java.util.Map;
import org.curbcut.core.Settings;
import org.curbcut.core.message.Brokers;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.dispatcher.sweep.ModelOffer;
import org.curbcut.server.api.AccessCheck;
import org.curbcut.server.api.ApiRoutes;

/** The routes on loopback with no token and no pipeline, so a run stays as a test leaves it. */
final class BareApi implements AutoCloseable {
  private final Vertx vertx = Vertx.vertx();
  final Router router = Router.router(vertx);
  final int port;

  BareApi(ObjectStore store, ModelOffer offer, HttpServerOptions options) {
    // A prune must not look among the reports of whoever runs the tests.
    this(store, offer, options, new Settings(Map.of("CURBCUT_HOME", "target/bare-api")));
  }

  BareApi(ObjectStore store, ModelOffer offer, HttpServerOptions options, Settings settings) {
    router.route().handler(new AccessCheck(new Settings(Map.of())));
    new ApiRoutes(store, offer, Brokers.plain("unused"), event -> {}, settings).route(router);
    port =
        vertx
            .createHttpServer(options)
            .requestHandler(router)
            .listen(0, "127.0.0.1")
            .toCompletionStage()
            .toCompletableFuture()
            .join()
            .actualPort();
  }

  @Override
  public void close() {
    vertx.close().toCompletionStage().toCompletableFuture().join();
  }
}
