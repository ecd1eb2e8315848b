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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.plumbline.benchmarks.io.Excerpts;

/** Reads the JSON of every harness, with messages that name the line and the key. */
final class ResultJson {
  // Old versions of JMH leave the backslashes of Windows paths unescaped, and Google Benchmark
  // writes NaN bare.
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private static final Pattern START = Pattern.compile("\\s*+(\\{|\\[\\s*+([{\\]]|\\z))");

  private ResultJson() {}

  static boolean isJson(String text) {
    return START.matcher(text).lookingAt();
  }

  /** Reads one object at a time, bare or in a list, so that only one is in memory. */
  static <T> List<T> parse(String source, String text, Function<JsonNode, List<T>> reader) {
    List<T> results = new ArrayList<>();
    try (JsonParser parser = MAPPER.createParser(text)) {
      try {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
          if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
            results.addAll(next(source, parser, reader));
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

  static JsonNode list(JsonNode node, String what) {
    if (!node.isArray()) {
      throw new IllegalArgumentException("\"" + what + "\" is not a list");
    }
    return node;
  }

  static double[] numbers(JsonNode node, String what) {
    return list(node, what).valueStream().mapToDouble(ResultJson::number).toArray();
  }

  static Map<String, String> texts(JsonNode object) {
    Map<String, String> texts = new HashMap<>();
    object.properties().forEach(field -> texts.put(field.getKey(), field.getValue().asText()));
    return texts;
  }

  static double number(JsonNode node, String key) {
    if (!node.hasNonNull(key)) {
      throw new IllegalArgumentException("a result has no number under \"" + key + "\"");
    }
    return number(node.path(key));
  }

  static String text(JsonNode node, String key) {
    if (!node.path(key).isTextual()) {
      throw new IllegalArgumentException("a result has no text under \"" + key + "\"");
    }
    return node.path(key).textValue();
  }

  private static double number(JsonNode node) {
    if (node.isNumber()) {
      return node.doubleValue();
    }
    if (node.asText().contains(",")) {
      throw new IllegalArgumentException(
          Excerpts.quote(node.asText()) + " is ambiguous; write a number without a comma");
    }
    return PrintedScore.parse(node.isTextual() ? node.textValue() : node.toString()).value();
  }

  private static <T> List<T> next(
      String source, JsonParser parser, Function<JsonNode, List<T>> reader) throws IOException {
    int line = parser.currentTokenLocation().getLineNr();
    JsonNode node = MAPPER.readTree(parser);
    try {
      return reader.apply(node);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(source + ", line " + line + ": " + e.getMessage(), e);
    }
  }
}
