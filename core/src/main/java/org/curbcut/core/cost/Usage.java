package org.curbcut.core.cost;

/**
 * Tokens, in buckets that do not overlap.
 *
 * @param input fresh input, neither read from nor written to a prompt cache
 * @param output visible output, without reasoning
 */
public record Usage(long input, long cacheRead, long cacheWrite, long output, long reasoning) {
  public static final Usage NONE = new Usage(0, 0, 0, 0, 0);

  public Usage plus(Usage other) {
    return new Usage(
        input + other.input,
        cacheRead + other.cacheRead,
        cacheWrite + other.cacheWrite,
        output + other.output,
        reasoning + other.reasoning);
  }
}
