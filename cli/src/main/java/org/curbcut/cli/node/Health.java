package org.curbcut.cli.node;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.curbcut.browser.Browsers;
import org.curbcut.core.Causes;
import org.curbcut.core.store.StoreException;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** A node is ready while all that it needs answers, and live while a restart would not help. */
@ApplicationScoped
class Health {
  /** A restart empties a container's temporary folder, and hands its tasks to other nodes. */
  private static final Duration WITHOUT_BROWSER = Duration.ofMinutes(5);

  @Produces
  @Readiness
  HealthCheck store() {
    return () -> {
      try {
        Wiring.parts().store().list("health");
        return response("Object store", Optional.empty());
      } catch (StoreException e) {
        return response("Object store", Optional.of(Causes.root(e)));
      }
    };
  }

  @Produces
  @Readiness
  HealthCheck kafka() {
    return () -> response("Kafka", Wiring.parts().serving().flatMap(Serving::kafkaTrouble));
  }

  @Produces
  @Readiness
  HealthCheck browser() {
    return () -> response("Browser", browserTrouble().map(Browsers.Trouble::cause));
  }

  @Produces
  @Liveness
  HealthCheck browserComesBack() {
    return () -> response("Browser recovery", lastingTrouble());
  }

  static Optional<String> lastingTrouble() {
    return browserTrouble()
        .filter(trouble -> trouble.since().plus(WITHOUT_BROWSER).isBefore(Instant.now()))
        .map(Browsers.Trouble::cause);
  }

  private static Optional<Browsers.Trouble> browserTrouble() {
    return Wiring.parts().browsers().trouble();
  }

  private static HealthCheckResponse response(String name, Optional<String> trouble) {
    var response = HealthCheckResponse.named(name).status(trouble.isEmpty());
    trouble.ifPresent(cause -> response.withData("cause", cause));
    return response.build();
  }
}
