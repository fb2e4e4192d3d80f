package org.curbcut.dispatcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.curbcut.core.message.Task;
import org.junit.jupiter.api.Test;

class PlacementTest {
  private final Placement placement = new Placement(4, 0);

  private static Task task(int page, int criterion) {
    return new Task("r", 1, 1, "p" + page, "s", "1.1." + criterion, "c");
  }

  private List<Integer> placeCriteria(int from, int to, boolean slow) {
    return IntStream.range(from, to).mapToObj(i -> placement.place(task(0, i), slow)).toList();
  }

  @Test
  void aNewPageGoesWhereFewestTasksWait() {
    List<Integer> first =
        IntStream.range(0, 4).mapToObj(page -> placement.place(task(page, 0), false)).toList();
    placement.remove(task(2, 0), first.get(2));

    assertThat(first).containsExactly(0, 2, 1, 3);
    assertThat(placement.place(task(4, 0), false)).isEqualTo(first.get(2));
  }

  @Test
  void aPageThatNeedsNoModelStaysOnOneNode() {
    assertThat(placeCriteria(0, 55, false)).containsOnly(0);
  }

  @Test
  void aPageThatWaitsForAModelLeavesNoNodeIdle() {
    assertThat(placeCriteria(0, 10, true)).containsOnly(0, 1, 2, 3);
  }
}
