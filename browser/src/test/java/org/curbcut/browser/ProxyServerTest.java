package org.curbcut.browser;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import org.curbcut.testing.OtherUser;
import org.junit.jupiter.api.Test;

class ProxyServerTest {
  private static final class Echo extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
      var unused = context.writeAndFlush(bytes).addListener(ChannelFutureListener.CLOSE);
    }
  }

  @Test
  void aProxyServesItsOwnUserAndNoOther() throws IOException {
    byte[] greeting = "hello".getBytes(UTF_8);
    try (ProxyServer server = new ProxyServer(pipeline -> pipeline.addLast(new Echo()))) {
      int port = URI.create(server.address()).getPort();
      try (Socket own = new Socket(InetAddress.getLoopbackAddress(), port)) {
        own.getOutputStream().write(greeting);
        assertThat(own.getInputStream().readAllBytes()).isEqualTo(greeting);
      }
      assertThat(OtherUser.send(port, greeting)).isEmpty();
    }
  }
}
