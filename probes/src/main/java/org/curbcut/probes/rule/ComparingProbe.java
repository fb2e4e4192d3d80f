package org.curbcut.probes.rule;

/** A probe that compares its page with the others of its site. Run as it is, it knows of none. */
public interface ComparingProbe extends ReadingProbe {
  /** Gathers what is to be compared. It is run once on each member of a site. */
  ReadingProbe survey();

  /** This probe, knowing the other members. */
  ReadingProbe among(Peers peers);
}
