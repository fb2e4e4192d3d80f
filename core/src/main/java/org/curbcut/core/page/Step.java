package org.curbcut.core.page;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a visitor does. Exactly one of the actions is set, and all but {@code address} and
 * {@code press} hold a selector.
 *
 * @param value for {@code fill} and {@code select}
 * @param env the environment variable that holds the value, if it is a secret
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Step(
    @JsonProperty("goto") @Nullable String address,
    @Nullable String click,
    @Nullable String fill,
    @Nullable String select,
    @Nullable String check,
    @Nullable String press,
    @Nullable String waitFor,
    @Nullable String value,
    @Nullable String env) {

  public static Step to(String address) {
    return new Step(address, null, null, null, null, null, null, null, null);
  }

  public Step withValue(String text) {
    return new Step(address, click, fill, select, check, press, waitFor, text, env);
  }

  /** Why this is no step; empty if it is one. */
  public Optional<String> flaw() {
    if (actions().count() != 1) {
      return Optional.of(
          "It needs exactly one of goto, click, fill, select, check, press and wait_for.");
    }
    long values = Stream.of(value, env).filter(Objects::nonNull).count();
    if (fill != null || select != null) {
      return values == 1 ? Optional.empty() : Optional.of("It needs one of value and env.");
    }
    return values == 0 ? Optional.empty() : Optional.of("Only fill and select take a value.");
  }

  private Stream<String> actions() {
    return Stream.of(address, click, fill, select, check, press, waitFor).filter(Objects::nonNull);
  }

  /** What it acts on. The value is left out, since it may be a password. */
  @Override
  public String toString() {
    return actions().collect(joining(" "));
  }
}
