package org.curbcut.cli.node;

import static java.util.stream.Collectors.toMap;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.network.ServerConnectionId;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.RequestContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.server.authorizer.AclCreateResult;
import org.apache.kafka.server.authorizer.AclDeleteResult;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.authorizer.AuthorizerServerInfo;
import org.curbcut.core.LocalPeers;
import org.curbcut.core.message.Topics;

/**
 * Keeps the machine's other users from a broker on loopback that asks for no password. A client
 * that has signed in may do anything. Kafka makes it by name, and calls it from many threads.
 */
public final class OwnerAuthorizer implements Authorizer {
  /** Kafka does not say when a connection ends. */
  private static final int MAX_REMEMBERED = 10_000;

  private static final String NO_ACLS = "This broker keeps no access lists.";

  private final Map<String, Boolean> trusted = new ConcurrentHashMap<>();

  @Override
  public List<AuthorizationResult> authorize(
      AuthorizableRequestContext request, List<Action> actions) {
    return actions.stream()
        .map(
            action ->
                allows((RequestContext) request, action)
                    ? AuthorizationResult.ALLOWED
                    : AuthorizationResult.DENIED)
        .toList();
  }

  private boolean allows(RequestContext request, Action action) {
    if (!request.principal().equals(KafkaPrincipal.ANONYMOUS)) {
      return true;
    }
    // The broker passes administration to the controller unchecked, and without its sender's port.
    // So only what our commands need is allowed. Another user cannot list a run's topics.
    if (request.clientPort.isEmpty()) {
      return request.requestType() == ApiKeys.CREATE_TOPICS.id
          || (request.requestType() == ApiKeys.DELETE_TOPICS.id
              && Topics.isPrivate(action.resourcePattern().name()));
    }
    if (trusted.size() > MAX_REMEMBERED) {
      trusted.clear();
    }
    return trusted.computeIfAbsent(
        request.connectionId(),
        id -> ServerConnectionId.fromString(id).filter(OwnerAuthorizer::isTrusted).isPresent());
  }

  /** A listener beyond loopback is one that the operator has opened to others. */
  private static boolean isTrusted(ServerConnectionId connection) {
    InetSocketAddress server =
        new InetSocketAddress(connection.localHost(), connection.localPort());
    return !server.getAddress().isLoopbackAddress()
        || LocalPeers.isTrusted(
            new InetSocketAddress(connection.remoteHost(), connection.remotePort()), server);
  }

  @Override
  public Map<Endpoint, CompletableFuture<Void>> start(AuthorizerServerInfo server) {
    return server.endpoints().stream()
        .collect(toMap(endpoint -> endpoint, endpoint -> CompletableFuture.completedFuture(null)));
  }

  @Override
  public List<CompletableFuture<AclCreateResult>> createAcls(
      AuthorizableRequestContext request, List<AclBinding> bindings) {
    throw new SecurityDisabledException(NO_ACLS);
  }

  @Override
  public List<CompletableFuture<AclDeleteResult>> deleteAcls(
      AuthorizableRequestContext request, List<AclBindingFilter> filters) {
    throw new SecurityDisabledException(NO_ACLS);
  }

  @Override
  public List<AclBinding> acls(AclBindingFilter filter) {
    return List.of();
  }

  @Override
  public void configure(Map<String, ?> properties) {}

  @Override
  public void close() {}
}
