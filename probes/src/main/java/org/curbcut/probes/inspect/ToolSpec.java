package org.curbcut.probes.inspect;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A tool as a model sees it.
 *
 * @param parameters a JSON schema of type object
 * @param probe whether it is a whole procedure that takes no arguments and whose output is shared
 * @param interactive whether it uses keys, pointer, viewport or clock, and does not only look
 */
public record ToolSpec(
    String name, String description, JsonNode parameters, boolean probe, boolean interactive) {
  public ToolSpec(String name, String description, JsonNode parameters, boolean probe) {
    this(name, description, parameters, probe, false);
  }
}
