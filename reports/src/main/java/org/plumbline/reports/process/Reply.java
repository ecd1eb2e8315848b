package org.plumbline.reports.process;

import static org.plumbline.benchmarks.io.Excerpts.quote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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

  private final String place;
  private final JsonNode json;

  /** Takes the words that open every message about this reply. */
  Reply(String place, JsonNode json) {
    this.place = place;
    this.json = json;
  }

  /** Reads a line, or throws an exception that has the cause alone. */
  static ObjectNode object(String line) {
    String cause = "";
    try {
      if (JSON.readTree(line) instanceof ObjectNode object) {
        return object;
      }
    } catch (JsonProcessingException e) {
      if (line.startsWith("{") && e.getLocation() != null) {
        cause = " (it goes wrong near column " + e.getLocation().getColumnNr() + ")";
      }
    }
    throw new ProgramException(
        "expected one JSON object on a line, but it printed "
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

  /** Returns whether a key is there, even if it holds null. */
  public boolean has(String key) {
    return json.has(key);
  }

  /** Returns the text under a key, which must be there. */
  public String text(String key) {
    JsonNode text = required(key);
    if (!text.isTextual()) {
      throw fault('"' + key + "\" must be a string, but is " + quote(text.toString()));
    }
    return text.asText();
  }

  /** Returns the length of the array under a key, which must be there. */
  public int length(String key) {
    return length('"' + key + '"', required(key));
  }

  /**
   * Returns the array of numbers under a key, which must be there and have the given length. A
   * binary array is handed over, not copied.
   */
  public double[] numbers(String key, int length) {
    return numbers('"' + key + '"', required(key), length);
  }

  /** Returns the rows under a key. A binary array holds them one after another. */
  public double[][] matrix(String key, int rows, int columns) {
    String name = '"' + key + '"';
    JsonNode matrix = required(key);
    double[] flat = binary(matrix);
    requireLength(name, matrix, flat == null ? rows : (long) rows * columns);
    double[][] numbers = new double[rows][];
    Arrays.setAll(
        numbers,
        row ->
            flat == null
                ? numbers(name + "[" + row + "]", matrix.get(row), columns)
                : Arrays.copyOfRange(flat, row * columns, (row + 1) * columns));
    return numbers;
  }

  /** Returns an exception, for the caller to throw, that blames this reply. */
  public ProgramException fault(String cause) {
    return new ProgramException(place + ": " + cause);
  }

  private double[] numbers(String name, JsonNode array, int length) {
    requireLength(name, array, length);
    double[] binary = binary(array);
    if (binary != null) {
      return binary;
    }
    double[] numbers = new double[length];
    for (int k = 0; k < length; k++) {
      JsonNode entry = array.get(k);
      numbers[k] = entry.isNumber() ? entry.doubleValue() : asNumber(name + "[" + k + "]", entry);
    }
    return numbers;
  }

  private void requireLength(String name, JsonNode array, long length) {
    int found = length(name, array);
    if (found != length) {
      throw fault(name + " must have length " + length + ", but has length " + found);
    }
  }

  private int length(String name, JsonNode array) {
    double[] binary = binary(array);
    if (binary == null && !array.isArray()) {
      throw fault(name + " must be an array, but is " + quote(array.toString()));
    }
    return binary == null ? array.size() : binary.length;
  }

  private static double @Nullable [] binary(JsonNode node) {
    return node instanceof POJONode held && held.getPojo() instanceof double[] array ? array : null;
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
