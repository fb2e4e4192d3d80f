package org.curbcut.browser;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.curbcut.core.Causes;
import org.curbcut.core.LocalPeers;
import org.curbcut.core.Threads;

/**
 * The loopback port of a proxy, which is closed to the machine's other users. All proxies of a
 * process share one event loop, so their handlers must leave whatever blocks to {@link #WORKERS}.
 * Thread-safe.
 */
public final class ProxyServer implements AutoCloseable {
  public static final Executor WORKERS =
      Executors.newCachedThreadPool(Threads.daemons("proxy-worker"));

  private static final String HOST = "127.0.0.1";
  private static final int MAX_HEAD_BYTES = 256 * 1024;
  private static final EventLoopGroup LOOP =
      new NioEventLoopGroup(1, new DefaultThreadFactory("curbcut-proxy", true));

  private final ChannelGroup channels = new DefaultChannelGroup(LOOP.next(), true);
  private final int port;

  /**
   * Listens on a free port.
   *
   * @param setUp adds the handlers of each connection
   */
  public ProxyServer(Consumer<ChannelPipeline> setUp) throws IOException {
    ChannelFuture bound =
        new ServerBootstrap()
            .group(LOOP)
            .channel(NioServerSocketChannel.class)
            .childOption(ChannelOption.AUTO_READ, false)
            .childHandler(
                new ChannelInitializer<SocketChannel>() {
                  @Override
                  protected void initChannel(SocketChannel connection) {
                    setUp.accept(connection.pipeline());
                    channels.add(connection);
                    admit(connection);
                  }
                })
            .bind(HOST, 0)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new IOException(
          "Cannot open a loopback port: " + Causes.root(bound.cause()), bound.cause());
    }
    channels.add(bound.channel());
    port = ((InetSocketAddress) bound.channel().localAddress()).getPort();
  }

  /** Nothing is read from a connection until its owner is known. */
  private static void admit(SocketChannel connection) {
    InetSocketAddress client = connection.remoteAddress();
    InetSocketAddress server = connection.localAddress();
    WORKERS.execute(
        () -> {
          if (LocalPeers.isTrusted(client, server)) {
            connection.config().setAutoRead(true);
          } else {
            var unused = connection.close();
          }
        });
  }

  /** Settings under which a decoder takes the long addresses and odd headers that pages send. */
  public static HttpDecoderConfig decoding() {
    return new HttpDecoderConfig()
        .setMaxInitialLineLength(MAX_HEAD_BYTES)
        .setMaxHeaderSize(MAX_HEAD_BYTES)
        .setValidateHeaders(false);
  }

  public String address() {
    return "http://" + HOST + ":" + port;
  }

  /** Closes the port and its connections, without waiting for that. */
  @Override
  public void close() {
    var unused = channels.close();
  }
}
