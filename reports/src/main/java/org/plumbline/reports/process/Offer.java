package org.plumbline.reports.process;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.plumbline.benchmarks.io.Excerpts;

/**
 * What a program opts in to, under "protocol" in its first reply.
 *
 * @param wants the quantities that a request may ask for alone
 * @param binary whether requests may hold binary arrays
 * @param inputs the parts of the point, in order; empty if they have no names
 * @param outputs the parts of the values, likewise
 */
public record Offer(Set<Quantity> wants, boolean binary, List<Part> inputs, List<Part> outputs) {
  /** A named tensor, stored with its last index running fastest. */
  public record Part(String name, List<Integer> shape) {}

  private static final List<String> KEYS = List.of("want", "binary", "inputs", "outputs");

  static Offer of(Reply first, int coordinates) {
    JsonNode json = first.json().path("protocol");
    for (var field : json.properties()) {
      if (!KEYS.contains(field.getKey())) {
        throw first.fault(
            "\"protocol\" has " + Excerpts.quote(field.getKey()) + ", not one of " + KEYS);
      }
    }
    Set<Quantity> wants = EnumSet.noneOf(Quantity.class);
    for (JsonNode want : list(first, json, "want")) {
      wants.add(
          Arrays.stream(Quantity.values())
              .filter(quantity -> quantity.key().equals(want.asText()))
              .findAny()
              .orElseThrow(
                  () ->
                      first.fault(
                          "\"want\" has "
                              + Excerpts.quote(want.toString())
                              + ", not one of "
                              + Arrays.stream(Quantity.values()).map(Quantity::key).toList())));
    }
    return new Offer(
        wants,
        json.path("binary").asBoolean(),
        parts(first, json, "inputs", coordinates),
        json.has("outputs") ? parts(first, json, "outputs", first.length("values")) : List.of());
  }

  private static List<Part> parts(Reply first, JsonNode json, String key, int length) {
    List<Part> parts = new ArrayList<>();
    double total = 0;
    for (JsonNode part : list(first, json, key)) {
      List<JsonNode> sides = list(first, part, "shape");
      if (!part.path("name").isTextual()
          || !sides.stream().allMatch(side -> side.isInt() && side.intValue() > 0)) {
        throw first.fault(
            "each of \""
                + key
                + "\" is like {\"name\":\"w\",\"shape\":[3,4]}, but one is "
                + Excerpts.quote(part.toString()));
      }
      parts.add(
          new Part(part.get("name").asText(), sides.stream().map(JsonNode::intValue).toList()));
      total += sides.stream().mapToDouble(JsonNode::doubleValue).reduce(1, (a, b) -> a * b);
    }
    if (!parts.isEmpty() && total != length) {
      throw first.fault(
          "the shapes of \""
              + key
              + "\" hold "
              + (long) total
              + " numbers, but there are "
              + length);
    }
    return List.copyOf(parts);
  }

  private static List<JsonNode> list(Reply first, JsonNode json, String key) {
    JsonNode list = json.path(key);
    if (!list.isArray() && !list.isMissingNode()) {
      throw first.fault(
          '"' + key + "\" must be an array, but is " + Excerpts.quote(list.toString()));
    }
    return list.valueStream().toList();
  }
}
