package org.curbcut.probes.record;

/** The kinds of thing that a part of a page may hold. In the page: {@code state/content.js}. */
public enum Content {
  TEXT,
  HEADING,
  LINK,
  /** Anything that takes focus or answers a click, links and fields included. */
  CONTROL,
  FIELD,
  /** An image, drawing, canvas, embedded object, background image or generated glyph. */
  GRAPHIC,
  /** ARIA, a table, an irregular list, or a region that scrolls. */
  MARKUP,
  /** Audio, video or a frame. */
  MEDIA,
  /** A running animation without an end, a marquee, a video or a GIF. */
  MOTION
}
