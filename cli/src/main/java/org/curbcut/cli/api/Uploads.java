package org.curbcut.cli.api;

import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.Semaphore;

/** Reads request bodies, within a limit for each and a limit for all that are in memory. */
final class Uploads {
  static final int MEGABYTE = 1024 * 1024;
  private static final int MEGABYTES_AT_ONCE = 80;
  private static final long SLOWEST_MILLIS = 10 * 60 * 1000;
  private static final String BODY = "body";

  private final Semaphore room = new Semaphore(MEGABYTES_AT_ONCE * MEGABYTE);

  static byte[] body(RoutingContext context) {
    return context.<Buffer>remove(BODY).getBytes();
  }

  /** A handler that refuses a body by its declared length, before reading any of it. */
  Handler<RoutingContext> upTo(int megabytes) {
    return context -> {
      HttpServerRequest request = context.request();
      String declared = request.getHeader("Content-Length");
      long length = declared == null ? 0 : Long.parseLong(declared);
      if (declared == null && request.getHeader("Transfer-Encoding") != null) {
        Replies.refuse(context, 411, "A request with a body needs a Content-Length.");
      } else if (length > (long) megabytes * MEGABYTE) {
        Replies.refuse(context, 413, "The request is over the limit of " + megabytes + " MB.");
      } else if (!room.tryAcquire((int) length)) {
        Replies.refuse(context, 429, "Too much is being uploaded at once. Try again.");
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
    Buffer body = Buffer.buffer(length);
    context.put(BODY, body);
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
              if (body.length() + part.length() <= length) {
                body.appendBuffer(part);
              } else if (!context.response().ended()) {
                Replies.refuse(context, 411, "A request with a body needs a Content-Length.");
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
