package org.plumbline.benchmarks.tracking.results;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Reads JMH's JSON, one result at a time. */
final class JsonResults {
  /** The key under which an interleaved run marks each fork of a metric. */
  static final String MARKS = "plumblineForks";

  // Old versions of JMH leave the backslashes of Windows paths unescaped.
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private JsonResults() {}

  /** Reads arrays of results, or bare results as {@code jq '.[]'} prints them. */
  static List<BenchmarkResult> parse(String source, String text) {
    List<BenchmarkResult> results = new ArrayList<>();
    try (JsonParser parser = MAPPER.createParser(text)) {
      try {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
          if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
            results.add(next(source, parser));
          }
        }
      } catch (JsonProcessingException e) {
        boolean truncated =
            e instanceof JsonEOFException
                || parser.currentLocation().getCharOffset() >= text.stripTrailing().length();
        String cause =
            truncated
                ? "the file is truncated: its JSON ends in the middle. Was the run cut short?"
                : "not valid JSON: " + e.getOriginalMessage();
        throw new IllegalArgumentException(
            source + ", line " + parser.currentLocation().getLineNr() + ": " + cause, e);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return results;
  }

  private static BenchmarkResult next(String source, JsonParser parser) throws IOException {
    int line = parser.currentTokenLocation().getLineNr();
    JsonNode node = MAPPER.readTree(parser);
    try {
      return result(node);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(source + ", line " + line + ": " + e.getMessage(), e);
    }
  }

  private static BenchmarkResult result(JsonNode node) {
    String name = text(node, "benchmark");
    Map<String, String> params = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> param : node.path("params").properties()) {
      params.put(param.getKey(), param.getValue().asText());
    }
    int threads = node.has("threads") ? node.path("threads").asInt(-1) : 1;
    if (threads < 0) {
      throw new IllegalArgumentException("\"threads\" is not a count: " + node.path("threads"));
    }
    BenchmarkId id = new BenchmarkId(name, params, Mode.of(text(node, "mode")), threads);
    if (!node.path("primaryMetric").isObject()) {
      throw new IllegalArgumentException(name + " has no \"primaryMetric\"");
    }
    Measurement allocation = null;
    for (Map.Entry<String, JsonNode> secondary : node.path("secondaryMetrics").properties()) {
      if (SummaryRows.isAllocation(secondary.getKey())) {
        allocation = measurement(secondary.getValue());
      }
    }
    return new BenchmarkResult(
        id, measurement(node.path("primaryMetric")), allocation, settings(node));
  }

  private static Map<String, String> settings(JsonNode node) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String key : BenchmarkResult.SETTINGS) {
      JsonNode value = node.path(key);
      if (value.isArray()) {
        StringJoiner words = new StringJoiner(" ");
        value.forEach(word -> words.add(word.asText()));
        settings.put(key, words.toString());
      } else if (node.hasNonNull(key)) {
        settings.put(key, value.asText());
      }
    }
    return settings;
  }

  private static Measurement measurement(JsonNode metric) {
    boolean histogram = metric.path("rawData").isEmpty() && metric.has("rawDataHistogram");
    JsonNode rows = metric.path(histogram ? "rawDataHistogram" : "rawData");
    List<Fork> forks = new ArrayList<>();
    for (int row = 0; row < (rows.isMissingNode() ? 0 : array(rows).size()); row++) {
      double[] scores =
          array(rows.get(row))
              .valueStream()
              .filter(iteration -> !histogram || !array(iteration).isEmpty())
              .mapToDouble(iteration -> histogram ? histogramMean(iteration) : number(iteration))
              .toArray();
      if (scores.length > 0) {
        JsonNode mark = metric.path(MARKS).path(row);
        Fork fork = Fork.of(scores).pairedAs(mark.path("pair").asText(""));
        forks.add(mark.path("screening").asBoolean() ? fork.forScreening() : fork);
      }
    }
    if (!metric.has("score")) {
      throw new IllegalArgumentException("a metric has no \"score\"");
    }
    return new Measurement(number(metric.path("score")), text(metric, "scoreUnit"), forks, 0);
  }

  private static double histogramMean(JsonNode bins) {
    double sum = 0;
    double count = 0;
    for (JsonNode bin : bins) {
      if (array(bin).size() != 2) {
        throw new IllegalArgumentException("a bin of \"rawDataHistogram\" is not [value, count]");
      }
      sum += number(bin.get(0)) * number(bin.get(1));
      count += number(bin.get(1));
    }
    return sum / count;
  }

  private static JsonNode array(JsonNode node) {
    if (!node.isArray()) {
      throw new IllegalArgumentException("the raw data is not a list of forks, each a list");
    }
    return node;
  }

  private static double number(JsonNode node) {
    if (node.isNumber()) {
      return node.doubleValue();
    }
    return PrintedScore.parse(node.isTextual() ? node.textValue() : node.toString()).value();
  }

  private static String text(JsonNode node, String key) {
    if (!node.path(key).isTextual()) {
      throw new IllegalArgumentException("not a JMH result: it has no text under \"" + key + "\"");
    }
    return node.path(key).textValue();
  }
}
