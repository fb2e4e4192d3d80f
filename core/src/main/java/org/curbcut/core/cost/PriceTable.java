package org.curbcut.core.cost;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.curbcut.core.InputException;
import org.curbcut.core.Json;
import org.curbcut.core.Resources;
import org.curbcut.core.TextFiles;
import org.jspecify.annotations.Nullable;

/** Prices by model name, from a file with LiteLLM's fields. */
public final class PriceTable {
  private static final Pattern TIER =
      Pattern.compile("input_cost_per_token_above_(\\d{1,6})k_tokens");

  private final Path file;
  private final JsonNode models;

  private PriceTable(Path file, JsonNode models) {
    this.file = file;
    this.models = models;
  }

  /** The list prices that ship with Curbcut. Their keys name the provider. */
  public static PriceTable shipped() {
    return parse(Resources.text(PriceTable.class, "prices.json"), Path.of("prices.json"));
  }

  public static PriceTable read(Path file) {
    return parse(TextFiles.read("the price file", file), file);
  }

  private static PriceTable parse(String text, Path file) {
    try {
      JsonNode models = Json.MAPPER.readTree(text);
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
    return key(provider, name).map(this::price);
  }

  /** Whether the table says that the model takes no images. */
  public boolean isTextOnly(String provider, String name) {
    return key(provider, name)
        .filter(key -> !models.path(key).path("supports_vision").asBoolean(true))
        .isPresent();
  }

  /** The day on which the prices were read; empty if the table does not say. */
  public Optional<String> date() {
    return Optional.ofNullable(models.path("_date").textValue());
  }

  private Optional<String> key(String provider, String name) {
    return Stream.of(provider + ":" + name, provider + "/" + name, name)
        .filter(models::has)
        .findFirst();
  }

  private Price price(String model) {
    List<Integer> tiers =
        models
            .path(model)
            .propertyStream()
            .map(field -> TIER.matcher(field.getKey()))
            .filter(Matcher::matches)
            .map(tier -> Integer.valueOf(tier.group(1)))
            .sorted()
            .toList();
    return rates(model, "", tiers);
  }

  /** {@code dearer} lists the tiers above this one, in thousands of input tokens. */
  private Price rates(String model, String tier, List<Integer> dearer) {
    BigDecimal input = field(model, "input_cost_per_token" + tier, null);
    BigDecimal output =
        field(
            model,
            "output_cost_per_token" + tier,
            tier.isEmpty() ? null : field(model, "output_cost_per_token", null));
    return new Price(
        input,
        field(model, "cache_read_input_token_cost" + tier, input),
        field(model, "cache_creation_input_token_cost" + tier, input),
        output,
        field(model, "output_cost_per_reasoning_token" + tier, output),
        dearer.isEmpty()
            ? null
            : new Price.LongContext(
                dearer.get(0) * 1000L,
                rates(
                    model,
                    "_above_" + dearer.get(0) + "k_tokens",
                    dearer.subList(1, dearer.size()))));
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
