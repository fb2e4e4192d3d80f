package org.curbcut.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PrefetchTest {
  @Test
  void keepsTheOrderThoughALaterRequestEndsFirst() {
    CompletableFuture<Void> second = new CompletableFuture<>();

    Stream<Integer> results =
        Prefetch.map(
            Stream.iterate(0, i -> i + 1),
            i -> {
              if (i == 1) {
                second.complete(null);
              }
              second.orTimeout(1, TimeUnit.MINUTES).join();
              return i;
            });

    assertThat(results.limit(3)).containsExactly(0, 1, 2);
  }

  @Test
  void aFailureReachesTheConsumerAsItWasThrown() {
    assertThatThrownBy(() -> Prefetch.map(List.of("1", "x"), Integer::valueOf).toList())
        .isExactlyInstanceOf(NumberFormatException.class);
  }
}
