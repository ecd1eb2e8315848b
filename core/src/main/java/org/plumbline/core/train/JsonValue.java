package org.plumbline.core.train;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;

/** A part of a JSON document that knows its path, so that a wrong type is refused by name. */
record JsonValue(String path, Object content) {
  // Jackson's own double writer gives the shortest digits on every JDK; Java 17's does not.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  static JsonValue read(Reader text) throws IOException {
    JsonParser parser = JSON.createParser(text);
    try (parser) {
      Require.that(
          parser.nextToken() == JsonToken.START_OBJECT,
          "a model is a JSON object, and this is none");
      JsonValue root = new JsonValue("", tree(parser));
      boolean ended = parser.nextToken() == null;
      Require.that(
          ended, "line %s: more follows the model's end", parser.currentLocation().getLineNr());
      return root;
    } catch (JsonProcessingException e) {
      String cause = e instanceof JsonEOFException ? "it is cut short" : e.getOriginalMessage();
      int line = parser.currentLocation().getLineNr();
      throw new IllegalArgumentException("line " + line + ": not valid JSON: " + cause, e);
    }
  }

  private static Object tree(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, Object> fields = object();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        fields.put(key, tree(parser));
      }
      return fields;
    } else if (token == JsonToken.START_ARRAY) {
      List<Object> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(tree(parser));
      }
      return items;
    }
    Object other = token == JsonToken.VALUE_STRING ? parser.getText() : token;
    return token.isNumeric() ? parser.getDoubleValue() : other;
  }

  /** Pairs keys with values, and leaves out empty lists and infinities, which stand for none. */
  static Map<String, Object> object(Object... entries) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < entries.length; i += 2) {
      Object value = entries[i + 1];
      if (!List.of().equals(value) && !(value instanceof Double number && number.isInfinite())) {
        fields.put((String) entries[i], value);
      }
    }
    return fields;
  }

  /** Writes maps, lists, texts, numbers and constants, the last in lower case. */
  static void write(Object root, Writer out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")));
      write(root, json);
      json.writeRaw('\n');
    }
  }

  private static void write(Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> fields) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        json.writeFieldName((String) field.getKey());
        write(field.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item, json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value instanceof Enum<?> e ? e.name().toLowerCase(Locale.ROOT) : value);
    }
  }

  Optional<JsonValue> find(String key) {
    Object value = content instanceof Map<?, ?> fields ? fields.get(key) : null;
    return Optional.ofNullable(value)
        .map(v -> new JsonValue(path.isEmpty() ? key : path + "." + key, v));
  }

  JsonValue get(String key) {
    Require.that(
        find(key).isPresent(), "\"%s\" is missing", path.isEmpty() ? key : path + "." + key);
    return find(key).orElseThrow();
  }

  <T> List<T> list(Function<JsonValue, T> reading) {
    List<?> items = as(List.class, "a list");
    return IntStream.range(0, items.size())
        .mapToObj(i -> reading.apply(new JsonValue(path + "[" + i + "]", items.get(i))))
        .toList();
  }

  String text() {
    return as(String.class, "a text");
  }

  /** Returns the texts listed under a key that may be absent. */
  List<String> texts(String key) {
    return find(key).map(json -> json.list(JsonValue::text)).orElse(List.of());
  }

  <E extends Enum<E>> E oneOf(E[] constants) {
    List<String> names =
        Arrays.stream(constants).map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
    mustBe(names.contains(text()), String.join(" or ", names));
    return constants[names.indexOf(text())];
  }

  double number() {
    return as(Double.class, "a number");
  }

  double[] numbers() {
    return list(JsonValue::number).stream().mapToDouble(Double::doubleValue).toArray();
  }

  int integer() {
    mustBe(content instanceof Double number && number == number.intValue(), "a whole number");
    return (int) number();
  }

  void mustBe(boolean is, String expected) {
    Require.that(is, "\"%s\" must be %s", path, expected);
  }

  private <T> T as(Class<T> type, String expected) {
    mustBe(type.isInstance(content), expected);
    return type.cast(content);
  }
}
