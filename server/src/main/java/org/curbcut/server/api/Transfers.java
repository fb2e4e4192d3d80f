package org.curbcut.server.api;

import io.vertx.core.Handler;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Moves large bodies in and out, within a limit for all that are in memory at once. */
final class Transfers {
  static final int MEGABYTE = 1024 * 1024;
  private static final int MEGABYTES_AT_ONCE = 80;
  private static final long SLOWEST_MILLIS = 10 * 60 * 1000;
  private static final int WAIT_SECONDS = 20;
  private static final int PART = 256 * 1024;
  private static final String BUSY = "Too much is being sent to or from this node. Try again.";
  private static final String BODY = "body";

  private final Semaphore room = new Semaphore(MEGABYTES_AT_ONCE * MEGABYTE);

  static byte[] body(RoutingContext context) {
    return context.remove(BODY);
  }

  /** Answers with content of this size, which is fetched only once there is room for it. */
  void send(RoutingContext context, String type, long size, Supplier<byte[]> fetch)
      throws IOException {
    holding(
        size,
        () -> {
          byte[] content = fetch.get();
          OutputStream out = HttpResponses.sized(context, type, content.length);
          for (int from = 0; from < content.length; from += PART) {
            out.write(content, from, Math.min(PART, content.length - from));
          }
          out.close();
        });
  }

  interface Work {
    void run() throws IOException;
  }

  /** Does work that needs about so many bytes, once there is room for it. */
  void holding(long size, Work work) throws IOException {
    int share = (int) Math.min(size, (long) MEGABYTES_AT_ONCE * MEGABYTE);
    awaitRoom(share);
    try {
      work.run();
    } finally {
      room.release(share);
    }
  }

  private void awaitRoom(int bytes) {
    try {
      if (room.tryAcquire(bytes, WAIT_SECONDS, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new HttpRefusal(429, BUSY);
  }

  /** A handler that refuses a body by its declared length, before reading any of it. */
  Handler<RoutingContext> upTo(int megabytes) {
    return context -> {
      HttpServerRequest request = context.request();
      String declared = request.getHeader("Content-Length");
      long length = declared == null ? 0 : Long.parseLong(declared);
      if (declared == null && request.getHeader("Transfer-Encoding") != null) {
        HttpResponses.refuse(context, 411, "A request with a body needs a Content-Length.");
      } else if (length > (long) megabytes * MEGABYTE) {
        HttpResponses.refuse(
            context, 413, "The request is over the limit of " + megabytes + " MB.");
      } else if (!room.tryAcquire((int) length)) {
        HttpResponses.refuse(context, 429, BUSY);
      } else {
        read(context, (int) length);
      }
    };
  }

  private void read(RoutingContext context, int length) {
    HttpServerRequest request = context.request();
    long timer = context.vertx().setTimer(SLOWEST_MILLIS, id -> request.connection().close());
    context.addEndHandler(
        ended -> {
          context.vertx().cancelTimer(timer);
          room.release(length);
        });
    ByteBuffer body = ByteBuffer.allocate(length);
    context.put(BODY, body.array());
    if (request.isEnded()) {
      context.next();
      return;
    }
    if ("100-continue".equalsIgnoreCase(request.getHeader("Expect"))) {
      context.response().writeContinue();
    }
    request
        .handler(
            part -> {
              // HTTP/2 needs no length, and so can send more than was declared.
              if (part.length() <= body.remaining()) {
                body.put(part.getBytes());
              } else if (!context.response().ended()) {
                HttpResponses.refuse(context, 411, "A request with a body needs a Content-Length.");
              }
            })
        .endHandler(
            end -> {
              if (!context.response().ended()) {
                context.next();
              }
            })
        .resume();
  }
}
