package org.plumbline.reports.process;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;

/**
 * One JSON object that a program printed. NaN and Infinity count as numbers, since Python and Java
 * print them so, and {@code null} in place of a number reads as NaN.
 */
public final class Reply {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private static final int QUOTED = 80;

  private final String place;
  private final JsonNode json;

  private Reply(String place, JsonNode json) {
    this.place = place;
    this.json = json;
  }

  /** Reads a line; {@code place} opens every message about it. */
  static Reply parse(String place, String line) {
    String cause = "";
    try {
      JsonNode json = JSON.readTree(line);
      if (json.isObject()) {
        return new Reply(place, json);
      }
    } catch (JsonProcessingException e) {
      if (line.stripLeading().startsWith("{") && e.getLocation() != null) {
        cause = " (it goes wrong near column " + e.getLocation().getColumnNr() + ")";
      }
    }
    throw new ProgramException(
        place
            + ": expected one JSON object on a line, but it printed "
            + quote(line)
            + cause
            + ". Any other output belongs on standard error");
  }

  /** Returns the whole object. */
  public JsonNode json() {
    return json;
  }

  /** Returns the number under a key, which must be there. */
  public double number(String key) {
    return asNumber('"' + key + '"', required(key));
  }

  /** Returns the array of numbers under a key, which must be there and have the given length. */
  public double[] numbers(String key, int length) {
    JsonNode array = required(key);
    if (!array.isArray()) {
      throw fault('"' + key + "\" must be an array, but is " + quote(array.toString()));
    }
    if (array.size() != length) {
      throw fault('"' + key + "\" must have length " + length + ", but has length " + array.size());
    }
    double[] numbers = new double[length];
    for (int k = 0; k < length; k++) {
      JsonNode entry = array.get(k);
      numbers[k] =
          entry.isNumber() ? entry.doubleValue() : asNumber('"' + key + "\"[" + k + "]", entry);
    }
    return numbers;
  }

  /** Returns an exception, for the caller to throw, that blames this reply. */
  public ProgramException fault(String cause) {
    return new ProgramException(place + ": " + cause);
  }

  /** Returns the start of a program's text, fit for one line of a terminal. */
  public static String quote(String text) {
    String start = text.length() > QUOTED ? text.substring(0, QUOTED) + "..." : text;
    return "'" + start.replaceAll("\\p{C}", "?") + "'";
  }

  private JsonNode required(String key) {
    JsonNode value = json.get(key);
    if (value == null) {
      throw fault("the reply has no \"" + key + "\": " + quote(json.toString()));
    }
    return value;
  }

  private double asNumber(String name, JsonNode value) {
    if (value.isNumber() || value.isNull()) {
      return value.isNull() ? Double.NaN : value.doubleValue();
    }
    throw fault(name + " must be a number, but is " + quote(value.toString()));
  }
}
