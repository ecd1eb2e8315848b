package org.plumbline.benchmarks.tracking.history;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.plumbline.benchmarks.tracking.compare.BenchmarkProblem;
import org.plumbline.benchmarks.tracking.compare.Soundness;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;
import org.plumbline.benchmarks.tracking.results.BenchmarkResult;
import org.plumbline.benchmarks.tracking.results.Measurement;
import org.plumbline.benchmarks.tracking.results.Mode;

/** A history's files, as docs/tracking-history.md describes them. Unknown keys are ignored. */
final class HistoryFormat {
  private static final int FORMAT = 1;
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).build();

  private HistoryFormat() {}

  /** Writes one benchmark a line, so that grep finds its scores across the runs. */
  static String write(HistoryRun run) {
    ObjectNode head =
        head(run.commit(), run.date(), run.added(), run.machine()).put("jdk", run.jdk());
    StringJoiner rows = new StringJoiner(",\n    ", "\"benchmarks\": [\n    ", "\n  ]");
    for (BenchmarkResult result : run.results()) {
      rows.add(row(result).toString());
    }
    return lines(head).add(rows.toString()).toString();
  }

  static String write(Acceptance acceptance) {
    ObjectNode head =
        head(acceptance.commit(), acceptance.date(), acceptance.added(), acceptance.machine())
            .put("pattern", acceptance.benchmarks().pattern())
            .put("reason", acceptance.reason());
    return lines(head).toString();
  }

  static HistoryRun readRun(String source, String content) {
    return read(source, content, HistoryFormat::run);
  }

  static Acceptance readAcceptance(String source, String content) {
    return read(
        source,
        content,
        node ->
            new Acceptance(
                text(node, "commit"),
                instant(node, "date"),
                instant(node, "added"),
                text(node, "machine"),
                BenchmarkId.pattern("the pattern", text(node, "pattern")),
                node.path("reason").asText("")));
  }

  private static ObjectNode row(BenchmarkResult result) {
    ObjectNode row = MAPPER.createObjectNode().put("name", result.id().name());
    ObjectNode params = row.putObject("params");
    result.id().params().forEach(params::put);
    row.put("mode", result.id().mode().label()).put("threads", result.id().threads());
    put(row, result.primary());
    result
        .secondaries()
        .forEach(
            (name, metric) -> {
              if (name.equals(BenchmarkResult.ALLOCATION)) {
                row.put("allocation", metric.score());
              } else {
                put(row.withObjectProperty("metrics").putObject(name), metric.perIteration());
              }
            });
    if (result.hasCrashed()) {
      row.put("failure", result.failure());
    }
    String unwarmed = Soundness.ofRun(result, 1).get(BenchmarkProblem.UNWARMED);
    return unwarmed == null ? row : row.put(Soundness.UNWARMED, unwarmed);
  }

  private static void put(ObjectNode node, Measurement metric) {
    node.put("score", metric.score()).put("unit", metric.unit());
    if (metric.rounding() > 0) {
      node.put("rounding", metric.rounding());
    }
  }

  private static <T> T read(String source, String content, Function<JsonNode, T> meaning) {
    try {
      JsonNode node = MAPPER.readTree(content);
      if (!node.path("format").isInt()) {
        throw new IllegalArgumentException("not a file of a history: it has no \"format\" number");
      }
      if (node.path("format").intValue() != FORMAT) {
        throw new IllegalArgumentException(
            "it has format " + node.path("format") + ", and this Plumbline reads format " + FORMAT);
      }
      return meaning.apply(node);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw new IllegalArgumentException(
          source
              + (at == null ? "" : ", line " + at.getLineNr())
              + ": the JSON is damaged or truncated; restore the file or remove it",
          e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(source + ": " + e.getMessage(), e);
    }
  }

  private static HistoryRun run(JsonNode node) {
    if (!node.path("benchmarks").isArray()) {
      throw new IllegalArgumentException("it has no list \"benchmarks\"");
    }
    List<BenchmarkResult> results = new ArrayList<>();
    for (JsonNode row : node.path("benchmarks")) {
      results.add(result(row));
    }
    return new HistoryRun(
        text(node, "commit"),
        instant(node, "date"),
        instant(node, "added"),
        text(node, "machine"),
        text(node, "jdk"),
        results);
  }

  private static BenchmarkResult result(JsonNode row) {
    Map<String, String> params = new HashMap<>();
    row.path("params")
        .properties()
        .forEach(p -> params.put(p.getKey(), p.getValue().asText().intern()));
    Map<String, Measurement> secondaries = new LinkedHashMap<>();
    if (row.has("allocation")) {
      secondaries.put(BenchmarkResult.ALLOCATION, score(row, "allocation", BenchmarkResult.BYTES));
    }
    row.path("metrics")
        .properties()
        .forEach(
            metric ->
                secondaries.put(
                    metric.getKey(),
                    score(metric.getValue(), "score", text(metric.getValue(), "unit"))));
    return new BenchmarkResult(
        new BenchmarkId(
            text(row, "name"), params, Mode.of(text(row, "mode")), row.path("threads").asInt(1)),
        score(row, "score", text(row, "unit")),
        secondaries,
        row.has(Soundness.UNWARMED)
            ? Map.of(Soundness.UNWARMED, text(row, Soundness.UNWARMED))
            : Map.of(),
        row.path("failure").asText(""));
  }

  private static Measurement score(JsonNode row, String key, String unit) {
    JsonNode value = row.path(key);
    if (!value.isNumber() && !value.asText().matches("NaN|-?Infinity")) {
      throw new IllegalArgumentException(
          row.path("name").asText("a metric") + " has no number under \"" + key + "\"");
    }
    return new Measurement(
        value.asDouble(),
        unit,
        List.of(),
        key.equals("score") ? row.path("rounding").asDouble() : 0);
  }

  private static ObjectNode head(String commit, Instant date, Instant added, String machine) {
    return MAPPER
        .createObjectNode()
        .put("format", FORMAT)
        .put("commit", commit)
        .put("date", date.toString())
        .put("added", added.toString())
        .put("machine", machine);
  }

  private static StringJoiner lines(ObjectNode head) {
    StringJoiner lines = new StringJoiner(",\n  ", "{\n  ", "\n}\n");
    head.properties()
        .forEach(field -> lines.add("\"" + field.getKey() + "\": " + field.getValue()));
    return lines;
  }

  private static Instant instant(JsonNode node, String key) {
    try {
      return Instant.parse(text(node, key));
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "\"" + key + "\" is not a time like 2025-01-31T12:00:00Z: " + node.path(key), e);
    }
  }

  private static String text(JsonNode node, String key) {
    if (!node.path(key).isTextual()) {
      throw new IllegalArgumentException("it has no text under \"" + key + "\"");
    }
    // Every run repeats the same names.
    return node.path(key).textValue().intern();
  }
}
