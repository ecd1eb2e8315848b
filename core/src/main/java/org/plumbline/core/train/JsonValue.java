package org.plumbline.core.train;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A part of a JSON document that knows its path, so that a wrong type is refused by name. */
record JsonValue(String path, Object content) {
  /** Reads the value at whose first token the parser stands. */
  static JsonValue read(JsonParser parser) throws IOException {
    return new JsonValue("", tree(parser));
  }

  private static Object tree(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, Object> fields = new HashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String name = parser.currentName();
        parser.nextToken();
        fields.put(name, tree(parser));
      }
      return fields;
    }
    if (token == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(tree(parser));
      }
      return items;
    }
    if (token.isNumeric()) {
      return parser.getDoubleValue();
    }
    return token == JsonToken.VALUE_STRING ? parser.getText() : token;
  }

  boolean has(String key) {
    return content instanceof Map<?, ?> fields && fields.containsKey(key);
  }

  JsonValue get(String key) {
    String inner = path.isEmpty() ? key : path + "." + key;
    if (!has(key)) {
      throw new IllegalArgumentException("\"" + inner + "\" is missing");
    }
    return new JsonValue(inner, Objects.requireNonNull(((Map<?, ?>) content).get(key)));
  }

  List<JsonValue> items() {
    List<?> items = as(List.class, "a list");
    return IntStream.range(0, items.size())
        .mapToObj(i -> new JsonValue(path + "[" + i + "]", items.get(i)))
        .toList();
  }

  String text() {
    return as(String.class, "a text");
  }

  /** Returns the texts listed under a key that may be absent. */
  List<String> texts(String key) {
    return has(key) ? get(key).items().stream().map(JsonValue::text).toList() : List.of();
  }

  double number() {
    return as(Double.class, "a number");
  }

  double[] numbers() {
    return items().stream().mapToDouble(JsonValue::number).toArray();
  }

  int integer() {
    double number = as(Double.class, "a whole number");
    if (number != (int) number) {
      throw mustBe("a whole number");
    }
    return (int) number;
  }

  IllegalArgumentException mustBe(String expected) {
    return new IllegalArgumentException("\"" + path + "\" must be " + expected);
  }

  private <T> T as(Class<T> type, String expected) {
    if (!type.isInstance(content)) {
      throw mustBe(expected);
    }
    return type.cast(content);
  }
}
