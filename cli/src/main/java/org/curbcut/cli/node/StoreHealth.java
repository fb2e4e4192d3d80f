package org.curbcut.cli.node;

import jakarta.enterprise.context.ApplicationScoped;
import org.curbcut.core.Causes;
import org.curbcut.core.store.ObjectStore;
import org.curbcut.core.store.StoreException;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** A node is ready only while its store answers. */
@Readiness
@ApplicationScoped
class StoreHealth implements HealthCheck {
  private final ObjectStore store;

  StoreHealth(ObjectStore store) {
    this.store = store;
  }

  @Override
  public HealthCheckResponse call() {
    var response = HealthCheckResponse.named("Object store");
    try {
      store.list("health");
      return response.up().build();
    } catch (StoreException e) {
      return response.down().withData("cause", Causes.root(e)).build();
    }
  }
}
