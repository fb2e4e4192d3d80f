package org.curbcut.core.runstore;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.curbcut.core.store.ObjectStore;

/**
 * The passes that a cluster was asked to run, so that a dispatcher finds them without reading every
 * run. An entry is made just before its pass begins, and removed some time after it ends.
 */
public final class ClusterPasses {
  private static final String FOLDER = "agenda";
  private static final Pattern NAME = Pattern.compile("(\\w[\\w-]*)\\.(\\d{1,9})");

  /** One pass of one run. */
  public record Pass(String run, int number) {}

  private final ObjectStore store;

  public ClusterPasses(ObjectStore store) {
    this.store = store;
  }

  void add(Pass pass) {
    store.put(key(pass), new byte[0]);
  }

  public List<Pass> passes() {
    return store.list(FOLDER).stream()
        .map(NAME::matcher)
        .filter(Matcher::matches)
        .map(name -> new Pass(name.group(1), Integer.parseInt(name.group(2))))
        .toList();
  }

  public void remove(Pass pass) {
    store.delete(key(pass));
  }

  private static String key(Pass pass) {
    return FOLDER + "/" + pass.run() + "." + pass.number();
  }
}
