package org.curbcut.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** Watches processes that a test has started. */
public final class Processes {
  private Processes() {}

  /** Fails unless all end within a minute. A zombie counts as ended: it has no command. */
  public static void awaitEnd(List<ProcessHandle> processes) throws InterruptedException {
    assertThat(processes).isNotEmpty();
    for (int i = 0; i < 1200 && processes.stream().anyMatch(Processes::runs); i++) {
      Thread.sleep(50);
    }
    assertThat(processes).noneMatch(Processes::runs);
  }

  private static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }
}
