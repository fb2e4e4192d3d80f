package org.curbcut.crawl;

import static io.netty.channel.ChannelFutureListener.CLOSE;
import static io.netty.channel.ChannelFutureListener.CLOSE_ON_FAILURE;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpRequestEncoder;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.util.ReferenceCountUtil;
import java.util.Optional;
import java.util.function.Consumer;
import org.curbcut.browser.ProxyServer;
import org.curbcut.core.page.Addresses;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Relays one connection from the browser to a {@link LiveProxy}. Outside a tunnel it reads each
 * request, because the next may be for another host. What the site sends is passed on as it is.
 * Both channels are on one event loop, to which the fields belong.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the connection.
final class LiveConnection extends ChannelInboundHandlerAdapter {
  private static final Logger LOG = LoggerFactory.getLogger(LiveConnection.class);

  private final LiveProxy proxy;
  private @Nullable Channel site;
  private String siteEntry = "";
  private boolean tunnel;

  LiveConnection(LiveProxy proxy) {
    this.proxy = proxy;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    Channel browser = context.channel();
    if (message instanceof HttpObject part && part.decoderResult().isFailure()) {
      ReferenceCountUtil.release(message);
      browser.close();
    } else if (message instanceof HttpRequest request) {
      if (request.method().equals(HttpMethod.CONNECT)) {
        openTunnel(browser, request.uri());
      } else {
        forward(browser, request);
      }
    } else if (site != null && (!tunnel || message instanceof ByteBuf)) {
      site.writeAndFlush(message).addListener(CLOSE_ON_FAILURE);
    } else {
      ReferenceCountUtil.release(message);
    }
  }

  private void openTunnel(Channel browser, String hostAndPort) {
    tunnel = true;
    connect(
        browser,
        "https://" + hostAndPort,
        connected -> {
          browser.pipeline().remove(HttpRequestDecoder.class);
          browser.writeAndFlush(Unpooled.copiedBuffer("HTTP/1.1 200 OK\r\n\r\n", US_ASCII));
        });
  }

  private void forward(Channel browser, HttpRequest request) {
    String url = request.uri();
    request.setUri(Addresses.pathAndQuery(url));
    request.headers().remove("Proxy-Connection").set("Connection", HttpHeaderValues.KEEP_ALIVE);
    if (site != null && siteEntry.equals(AddressRules.entry(url))) {
      site.writeAndFlush(request).addListener(CLOSE_ON_FAILURE);
      return;
    }
    connect(
        browser,
        url,
        connected ->
            connected
                .pipeline()
                .addLast(new HttpRequestEncoder())
                .writeAndFlush(request)
                .addListener(CLOSE_ON_FAILURE));
  }

  /** The rest of the request waits in the flow control handler until the site is connected. */
  private void connect(Channel browser, String url, Consumer<Channel> then) {
    browser.config().setAutoRead(false);
    disconnect();
    ProxyServer.WORKERS.execute(
        () -> {
          Optional<Channel> connected = proxy.connect(url, browser.eventLoop());
          browser
              .eventLoop()
              .execute(
                  () -> {
                    if (connected.isEmpty() || !connected.get().isActive() || !browser.isActive()) {
                      connected.ifPresent(Channel::close);
                      browser.close();
                      return;
                    }
                    site = connected.get();
                    siteEntry = AddressRules.entry(url);
                    site.pipeline().addLast(new FromSite(browser));
                    then.accept(site);
                    connected.get().config().setAutoRead(true);
                    browser.config().setAutoRead(true);
                  });
        });
  }

  private void disconnect() {
    Channel former = site;
    site = null;
    if (former != null) {
      former.close();
    }
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (site != null) {
      site.config().setAutoRead(context.channel().isWritable());
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    disconnect();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    LOG.trace("A connection from the browser ended", cause);
    context.close();
  }

  /** Passes the site's bytes to the browser. A side that falls behind pauses the other. */
  private final class FromSite extends ChannelInboundHandlerAdapter {
    private final Channel browser;

    FromSite(Channel browser) {
      this.browser = browser;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      browser.writeAndFlush(bytes).addListener(CLOSE_ON_FAILURE);
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
      if (context.channel().equals(site)) {
        browser.config().setAutoRead(context.channel().isWritable());
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      if (context.channel().equals(site)) {
        browser.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(CLOSE);
      }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
      if (event instanceof IdleStateEvent) {
        context.close();
      }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      LOG.trace("A connection to a site ended", cause);
      context.close();
    }
  }
}
