package org.curbcut.core.cost;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.TextFiles;
import org.jspecify.annotations.Nullable;

/** Prices by model name, from a file with LiteLLM's fields. */
public final class PriceTable {
  private final Path file;
  private final JsonNode models;

  private PriceTable(Path file, JsonNode models) {
    this.file = file;
    this.models = models;
  }

  public static PriceTable read(Path file) {
    try {
      JsonNode models = Json.MAPPER.readTree(TextFiles.read("the price file", file));
      if (!models.isObject()) {
        throw new InputException(file + ", line 1: Expected an object with a key for each model.");
      }
      return new PriceTable(file, models);
    } catch (JsonProcessingException e) {
      throw new InputException(
          file + ", line " + Json.line(e) + ": Not valid JSON: " + Json.problem(e) + ".", e);
    }
  }

  /**
   * The price listed under {@code provider:name}, {@code provider/name} or {@code name}. Cached and
   * reasoning tokens with no price of their own cost the same as other input and output.
   */
  public Optional<Price> find(String provider, String name) {
    return Stream.of(provider + ":" + name, provider + "/" + name, name)
        .filter(models::has)
        .findFirst()
        .map(this::price);
  }

  private Price price(String model) {
    BigDecimal input = field(model, "input_cost_per_token", null);
    BigDecimal output = field(model, "output_cost_per_token", null);
    return new Price(
        input,
        field(model, "cache_read_input_token_cost", input),
        field(model, "cache_creation_input_token_cost", input),
        output,
        field(model, "output_cost_per_reasoning_token", output));
  }

  private BigDecimal field(String model, String field, @Nullable BigDecimal fallback) {
    JsonNode value = models.path(model).path(field);
    if (fallback != null && (value.isMissingNode() || value.isNull())) {
      return fallback;
    }
    if (!value.isNumber() || value.decimalValue().signum() < 0) {
      throw new InputException(
          "%s: %s of '%s' must be a number of dollars, zero or more."
              .formatted(file, field, model));
    }
    return value.decimalValue();
  }
}
