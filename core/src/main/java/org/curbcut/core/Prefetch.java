package org.curbcut.core;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Overlaps requests to a store, whose latency would otherwise add up over a run's rows. */
public final class Prefetch {
  private static final int AHEAD = 16;
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(Threads.daemons("prefetch"));

  private Prefetch() {}

  /** Maps in order, on other threads, and only a few elements ahead of the consumer. */
  public static <T, R> Stream<R> map(Iterable<T> all, Function<T, R> fetch) {
    return map(all.iterator(), fetch);
  }

  /** As above. The stream is read no further ahead than that. */
  public static <T, R> Stream<R> map(Stream<T> all, Function<T, R> fetch) {
    return map(all.iterator(), fetch);
  }

  /**
   * Acts on a few elements at a time, and none after one has failed. It returns, or throws that
   * failure, only when no action is underway.
   */
  public static <T> void each(Stream<T> all, Consumer<T> action) {
    AtomicReference<RuntimeException> failure = new AtomicReference<>();
    map(
            all.takeWhile(one -> failure.get() == null),
            one -> {
              try {
                action.accept(one);
              } catch (RuntimeException e) {
                failure.compareAndSet(null, e);
              }
              return true;
            })
        .forEach(done -> {});
    RuntimeException first = failure.get();
    if (first != null) {
      throw first;
    }
  }

  private static <T, R> Stream<R> map(Iterator<T> rest, Function<T, R> fetch) {
    Deque<CompletableFuture<R>> underway = new ArrayDeque<>();
    Iterator<R> results =
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return !underway.isEmpty() || rest.hasNext();
          }

          @Override
          public R next() {
            while (underway.size() < AHEAD && rest.hasNext()) {
              T next = rest.next();
              underway.add(CompletableFuture.supplyAsync(() -> fetch.apply(next), THREADS));
            }
            try {
              return underway.remove().join();
            } catch (CompletionException e) {
              throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
          }
        };
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(results, Spliterator.ORDERED), false);
  }
}
