package org.curbcut.judge.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.curbcut.core.budget.Ledger;
import org.curbcut.core.budget.Purse;
import org.curbcut.core.cost.Price;
import org.curbcut.core.cost.Spend;
import org.curbcut.core.cost.Usage;
import org.curbcut.core.message.Outages;
import org.curbcut.core.run.ModelSpec;
import org.curbcut.core.store.FolderStore;
import org.curbcut.core.store.RunStore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FundsTest {
  @Test
  void callsThatOverrunTogetherRaiseLaterHoldsOnce(@TempDir Path folder) {
    BigDecimal each = new BigDecimal("1e-6");
    ModelSpec model =
        new ModelSpec("compatible", "m", null, true, null, new Price(each, each, each, each, each));
    Ledger ledger = new RunStore(new FolderStore(folder), "r").ledger();
    ledger.setCap(BigDecimal.TEN, () -> BigDecimal.ZERO);
    Funds funds =
        new Funds(new Purse(ledger, BigDecimal.ONE, new Outages(notice -> {}), Clock.systemUTC()));
    List<Funds.Grant> grants = Stream.generate(() -> funds.reserve(model, 100)).limit(8).toList();
    BigDecimal twice = grants.get(0).hold().add(grants.get(0).hold());
    grants.forEach(grant -> funds.settle(model, grant, new Spend(1, Usage.NONE, twice)));
    Funds.Grant next = funds.reserve(model, 100);
    funds.settle(model, next, Spend.NONE);
    assertThat(next.hold()).isEqualByComparingTo(twice);
  }
}
