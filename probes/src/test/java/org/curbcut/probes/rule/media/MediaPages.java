package org.curbcut.probes.rule.media;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.curbcut.browser.TestPages;

/**
 * Saves pages beside a few tiny recordings. Those with speech last 6 seconds and show a square that
 * moves; {@code silent.webm} has a sound track of silence, and {@code lettered.webm} has words in
 * its picture. The strobes flash 5 times a second, and {@code once.gif} ends after 2 seconds. The
 * large strobe starts after a second, and {@code large-blink.webm} flashes twice a second.
 */
public final class MediaPages {
  private static final List<String> FILES =
      List.of(
          "speech.ogg",
          "talk.webm",
          "silent.webm",
          "lettered.webm",
          "strobe.webm",
          "large-strobe.webm",
          "large-blink.webm",
          "strobe.gif",
          "once.gif");
  private static final String CUE = "WEBVTT\n\n00:00.000 --> 00:06.000\n";

  private MediaPages() {}

  public static String save(String body) {
    Map<String, byte[]> assets = new HashMap<>();
    for (String file : FILES) {
      try (InputStream in = MediaPages.class.getResourceAsStream(file)) {
        assets.put(file, in.readAllBytes());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    assets.put("talk.vtt", (CUE + "<v Guide>The ferry leaves at nine.").getBytes(UTF_8));
    assets.put("music.vtt", (CUE + "[Piano music]").getBytes(UTF_8));
    assets.put("empty.vtt", "WEBVTT\n".getBytes(UTF_8));
    assets.put("long.vtt", (CUE + "Mind the gap. ".repeat(5000)).getBytes(UTF_8));
    return TestPages.save(
        "<!doctype html><html lang=en><title>Ferries</title><body>" + body, assets);
  }
}
