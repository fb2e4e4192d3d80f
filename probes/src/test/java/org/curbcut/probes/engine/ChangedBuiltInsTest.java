package org.curbcut.probes.engine;

import static org.curbcut.probes.rule.Outcome.criterion;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangedBuiltInsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Array.prototype.toJSON = Object.prototype.toJSON = () => 'mine'",
        "for (const name of ['filter', 'forEach', 'map', 'join', 'sort', 'splice', 'some'])"
            + " Array.prototype[name] = null; Array.from = JSON.stringify = null"
      })
  void aPageThatChangesArraysIsAuditedLikeAnyOther(String change) {
    String page =
        """
        <script>%s</script>
        <button onclick='setTimeout(() => faint.hidden = false, 300)'>Times</button>
        <p id=faint hidden style='color:#bbb'>Boats leave hourly.</p>
        <h1>Harbour</h1><p>The ferry takes cars and bicycles to the islands all through the year.</p>
        <p id=news style='position:relative'>Harbour news</p>
        <script>let x = 0; setInterval(() => news.style.left = x++ %% 300 + 'px', 30)</script>
        """
            .formatted(change);

    criterion("1.4.3", page).fails("#faint");
    criterion("2.2.2", page).fails("#news");
  }
}
