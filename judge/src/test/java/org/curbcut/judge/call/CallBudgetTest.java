package org.curbcut.judge.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.curbcut.core.budget.BudgetAccount;
import org.curbcut.core.budget.Ledger;
import org.curbcut.core.cost.Price;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.message.Outages;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.core.runstore.RunStore;
import org.curbcut.core.store.FolderStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallBudgetTest {
  @Test
  void callsThatOverrunTogetherRaiseLaterHoldsOnce(@TempDir Path folder) {
    BigDecimal each = new BigDecimal("1e-6");
    ModelSpec model =
        new ModelSpec("compatible", "m", null, true, null, new Price(each, each, each, each, each));
    Ledger ledger = new RunStore(new FolderStore(folder), "r").ledger();
    ledger.setCap(BigDecimal.TEN, () -> BigDecimal.ZERO);
    CallBudget budget =
        new CallBudget(
            new BudgetAccount(
                ledger, BigDecimal.ONE, new Outages(notice -> {}), Clock.systemUTC()));
    List<CallBudget.Grant> grants =
        Stream.generate(() -> budget.reserve(model, 100)).limit(8).toList();
    BigDecimal twice = grants.get(0).hold().add(grants.get(0).hold());
    grants.forEach(grant -> budget.settle(model, grant, new Spend(1, Usage.NONE, twice)));
    CallBudget.Grant next = budget.reserve(model, 100);
    budget.settle(model, next, Spend.NONE);
    assertThat(next.hold()).isEqualByComparingTo(twice);
  }
}
