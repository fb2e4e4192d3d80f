package org.curbcut.core.secret;

import java.util.HashMap;
import java.util.Map;

/**
 * Gives addresses names that hold no secret and are the same in the next session, so that a
 * baseline knows its pages again. Addresses that differ only in a secret are numbered.
 */
public final class PageNames {
  private final Secrets secrets;
  private final Map<String, String> byAddress = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();

  public PageNames(Secrets secrets) {
    this.secrets = secrets;
  }

  /** The same text keeps its name, whatever secrets have been added since. */
  public String of(String address) {
    return byAddress.computeIfAbsent(address, this::next);
  }

  private String next(String address) {
    secrets.add(PageTokens.ofLivePage().readAddress(address));
    String name = secrets.scrubWith(Secrets.REDACTED, address);
    int count = counts.merge(name, 1, Integer::sum);
    return count == 1 ? name : secrets.scrubWith(Secrets.REDACTED + "-" + count, address);
  }
}
