package org.curbcut.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import java.nio.ByteBuffer;
import java.util.Base64;

/** Counts a Chat Completions request as OpenAI would: o200k_base for text, and tiles for images. */
record Tokens(long tools, long system, long text, long images, int pictures) {
  private static final Encoding O200K =
      Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);

  /** Tool schemas are counted as their JSON, which is more than providers make of them. */
  static Tokens of(JsonNode request) {
    long system = 0;
    long text = 0;
    long images = 0;
    int pictures = 0;
    for (JsonNode message : request.path("messages")) {
      JsonNode content = message.path("content");
      long words =
          4L
              + count(
                  content.isArray()
                      ? String.join("", content.findValuesAsText("text"))
                      : content.asText())
              + count(message.path("tool_calls").toString());
      if (message.path("role").asText().equals("system")) {
        system += words;
      } else {
        text += words;
      }
      for (String url : content.findValuesAsText("url")) {
        images +=
            image(ByteBuffer.wrap(Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1))));
        pictures++;
      }
    }
    return new Tokens(count(request.path("tools").toString()), system, text, images, pictures);
  }

  long total() {
    return prefix() + text + images;
  }

  /** What all rows of a criterion share. */
  long prefix() {
    return tools + system;
  }

  static int count(String text) {
    return O200K.countTokensOrdinary(text);
  }

  /** At high detail: 85, and 170 for each tile of 512 pixels once the short side is at most 768. */
  private static long image(ByteBuffer png) {
    double width = png.getInt(16);
    double height = png.getInt(20);
    double scale = Math.min(1, 768 / Math.min(width, height));
    return 85 + 170 * (long) (Math.ceil(width * scale / 512) * Math.ceil(height * scale / 512));
  }
}
