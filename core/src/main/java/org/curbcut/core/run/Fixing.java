package org.curbcut.core.run;

/**
 * Which fixes a repair applies.
 *
 * @param threshold the least confidence, from 0 to 1
 * @param enhance whether to apply changes that mend no defect
 */
public record Fixing(double threshold, boolean enhance) {
  /** Below this a fix is a guess, whatever the threshold is. */
  public static final double SURE = 0.5;

  public static final Fixing USUAL = new Fixing(SURE, false);
}
