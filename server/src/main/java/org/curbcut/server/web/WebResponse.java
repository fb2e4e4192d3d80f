package org.curbcut.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A response. */
public final class WebResponse {
  private static final String POLICY =
      "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'"
          + " data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

  private final int status;
  private final byte[] body;
  private final Map<String, String> headers = new LinkedHashMap<>();

  WebResponse(int status, String type, byte[] body) {
    this.status = status;
    this.body = body;
    with("Content-Type", type)
        .with("Content-Security-Policy", POLICY)
        .with("X-Content-Type-Options", "nosniff")
        .with("Cross-Origin-Resource-Policy", "same-origin")
        .with("Referrer-Policy", "same-origin")
        .with("Cache-Control", "no-store");
  }

  static WebResponse text(int status, String type, String text) {
    return new WebResponse(status, type + "; charset=utf-8", text.getBytes(UTF_8));
  }

  static WebResponse seeOther(String path) {
    return text(303, "text/plain", "").with("Location", path);
  }

  WebResponse with(String header, String value) {
    headers.put(header, value);
    return this;
  }

  public int status() {
    return status;
  }

  public Map<String, String> headers() {
    return Collections.unmodifiableMap(headers);
  }

  public byte[] body() {
    return body;
  }
}
