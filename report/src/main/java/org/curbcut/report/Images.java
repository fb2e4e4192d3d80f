package org.curbcut.report;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.core.store.Blobs;
import org.jspecify.annotations.Nullable;

/** The screenshots of a report. Each is embedded once, however often it is shown. */
final class Images {
  private static final long PNG_SIGNATURE = 0x89504E470D0A1A0AL;
  private static final int WIDTH_AT = 16;
  private static final int HEIGHT_AT = 20;

  /**
   * A screenshot, or the reason for its absence.
   *
   * @param absence empty when the image is embedded
   */
  record Image(String id, int width, int height, String base64, String absence) {
    static Image absent(String why) {
      return new Image("", 0, 0, "", why);
    }
  }

  private final Blobs blobs;
  private final Map<String, Image> byBlob = new LinkedHashMap<>();
  private int room;

  /** Embeds images until their encoded size reaches {@code room} bytes. */
  Images(Blobs blobs, int room) {
    this.blobs = blobs;
    this.room = room;
  }

  @Nullable Image show(@Nullable String blob) {
    return blob == null ? null : byBlob.computeIfAbsent(blob, this::load);
  }

  List<Image> embedded() {
    return byBlob.values().stream().filter(image -> image.absence().isEmpty()).toList();
  }

  private Image load(String blob) {
    ByteBuffer png = ByteBuffer.wrap(blobs.find(blob).orElse(new byte[0]));
    if (png.limit() < HEIGHT_AT + Integer.BYTES || png.getLong(0) != PNG_SIGNATURE) {
      return Image.absent("The screenshot is missing from the store.");
    }
    String base64 = Base64.getEncoder().encodeToString(png.array());
    if (base64.length() > room) {
      return Image.absent("The screenshot is left out to keep this report small.");
    }
    room -= base64.length();
    return new Image(
        "image-" + byBlob.size(), png.getInt(WIDTH_AT), png.getInt(HEIGHT_AT), base64, "");
  }
}
