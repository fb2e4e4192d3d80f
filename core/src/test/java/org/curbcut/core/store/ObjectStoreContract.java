package org.curbcut.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.curbcut.core.Hashes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store must do. Each test works under a folder of its own. */
abstract class ObjectStoreContract {
  private final String folder = "t" + UUID.randomUUID();

  abstract ObjectStore store();

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 70_000, 12_000_000})
  void givesBackWhatWasPut(int size) {
    byte[] content = new byte[size];
    new Random(size).nextBytes(content);
    store().put(folder + "/a/b.bin", content);
    assertThat(Hashes.of(store().get(folder + "/a/b.bin").orElseThrow()))
        .isEqualTo(Hashes.of(content));
    assertThat(store().exists(folder + "/a/b.bin")).isTrue();
  }

  @Test
  void aMissingObjectIsEmptyAndAFolderIsNoObject() {
    store().put(folder + "/a/b", bytes("x"));
    assertThat(store().get(folder + "/none")).isEmpty();
    assertThat(store().exists(folder + "/none")).isFalse();
    assertThat(store().exists(folder + "/a")).isFalse();
    assertThat(store().list(folder + "/none")).isEmpty();
  }

  @Test
  void putReplacesAndPutIfAbsentDoesNot() {
    store().put(folder + "/k", bytes("one"));
    store().put(folder + "/k", bytes("two"));
    assertThat(store().putIfAbsent(folder + "/k", bytes("three"))).isFalse();
    assertThat(store().get(folder + "/k")).contains(bytes("two"));
  }

  @Test
  void ofRacingWritersExactlyOneWins() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(8);
    List<Future<Boolean>> writes =
        pool.invokeAll(
            IntStream.range(0, 8)
                .<Callable<Boolean>>mapToObj(
                    i -> () -> store().putIfAbsent(folder + "/k", bytes("w" + i)))
                .toList());
    pool.shutdown();
    List<Boolean> won = new ArrayList<>();
    for (Future<Boolean> write : writes) {
      won.add(write.get());
    }
    assertThat(won).containsOnlyOnce(true);
    assertThat(store().get(folder + "/k")).contains(bytes("w" + won.indexOf(true)));
  }

  @Test
  void listsDirectChildrenInOrder() {
    Stream.of("/in/b", "/in/a/x", "/in/a/y", "/in/c.json", "/inner/z")
        .forEach(key -> store().put(folder + key, bytes("x")));
    assertThat(store().list(folder + "/in")).containsExactly("a", "b", "c.json");
  }

  @Test
  void listsPastOnePageOfTheS3Protocol() {
    IntStream.range(0, 1010).parallel().forEach(i -> store().put(folder + "/k" + i, bytes("x")));
    assertThat(store().list(folder)).hasSize(1010);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../up", "a/../b", "/rooted", "a//b", "a/.hidden", ""})
  void refusesKeysThatCouldLeaveTheStore(String key) {
    assertThatThrownBy(() -> store().put(key, bytes("x")))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> store().get(key)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void walksAllBelowAFolderWithSizesAndTimes() {
    Stream.of("/in/b", "/in/c/d", "/inner/z")
        .forEach(key -> store().put(folder + key, bytes("xy")));
    List<ObjectStore.Entry> seen = new ArrayList<>();

    store().walk(folder + "/in", seen::add);
    store().walk(folder + "/none", seen::add);

    assertThat(seen)
        .extracting(ObjectStore.Entry::key)
        .containsExactlyInAnyOrder(folder + "/in/b", folder + "/in/c/d");
    assertThat(seen).allMatch(entry -> entry.size() == 2);
    assertThat(
            Duration.between(
                    store().modified(seen.get(0).key()).orElseThrow(), seen.get(0).modified())
                .abs())
        .isLessThan(Duration.ofSeconds(1));
    assertThat(store().modified(folder + "/none")).isEmpty();
  }

  @Test
  void deletesAnObjectOrAFolderAndNothingBesideThem() {
    Stream.of("/a", "/ab", "/in/b", "/in/c/d", "/inner/z")
        .forEach(key -> store().put(folder + key, bytes("x")));

    for (int i = 0; i < 2; i++) {
      store().delete(folder + "/a");
      store().deleteFolder(folder + "/in");
    }

    assertThat(store().list(folder)).containsExactly("ab", "inner");
  }
}
