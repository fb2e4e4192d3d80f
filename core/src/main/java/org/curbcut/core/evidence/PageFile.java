package org.curbcut.core.evidence;

/** A kind of file without which a page looks or works otherwise than it does for visitors. */
public enum PageFile {
  STYLE,
  SCRIPT
}
