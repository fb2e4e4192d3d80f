package org.curbcut.core;

/** The version of this build. */
public final class Version {
  public static final String CURRENT = Resources.text(Version.class, "version.txt").strip();

  private Version() {}
}
