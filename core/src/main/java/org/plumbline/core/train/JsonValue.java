package org.plumbline.core.train;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;

/** A part of a JSON document that knows its path, so that a wrong type is refused by name. */
record JsonValue(String path, @Nullable Object content) {
  // Jackson's own double writer gives the shortest digits on every JDK; Java 17's does not.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  static JsonValue read(Reader text) throws IOException {
    JsonParser parser = FACTORY.createParser(text);
    try (parser) {
      JsonToken first = parser.nextToken();
      Require.that(first == JsonToken.START_OBJECT, "a model is a JSON object, and this is none");
      JsonValue root = new JsonValue("", JSON.std.anyFrom(parser));
      boolean ended = parser.nextToken() == null;
      int line = parser.currentLocation().getLineNr();
      Require.that(ended, "line %s: more follows the model's end", line);
      return root;
    } catch (JsonProcessingException e) {
      String cause = e instanceof JsonEOFException ? "it is cut short" : e.getOriginalMessage();
      int line = parser.currentLocation().getLineNr();
      throw new IllegalArgumentException("line " + line + ": not valid JSON: " + cause, e);
    }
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

  static void write(Object root, Writer out) throws IOException {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    JSON.builder(FACTORY)
        .prettyPrinter(new DefaultPrettyPrinter().withObjectIndenter(lines))
        .build()
        .write(root, out);
    out.append('\n').flush();
  }

  static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  Optional<JsonValue> find(String key) {
    return content instanceof Map<?, ?> fields && fields.containsKey(key)
        ? Optional.of(new JsonValue(path.isEmpty() ? key : path + "." + key, fields.get(key)))
        : Optional.empty();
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

  List<String> texts(String key) {
    return find(key).map(json -> json.list(JsonValue::text)).orElse(List.of());
  }

  <E extends Enum<E>> E oneOf(E[] constants) {
    List<String> names = Arrays.stream(constants).map(JsonValue::label).toList();
    mustBe(names.contains(text()), String.join(" or ", names));
    return constants[names.indexOf(text())];
  }

  double number() {
    double number = as(Number.class, "a number").doubleValue();
    mustBe(Double.isFinite(number), "within the range of a double");
    return number;
  }

  double[] numbers() {
    return list(JsonValue::number).stream().mapToDouble(Double::doubleValue).toArray();
  }

  int integer() {
    mustBe(content instanceof Number n && n.doubleValue() == n.intValue(), "a whole number");
    return (int) number();
  }

  void mustBe(boolean is, String expected) {
    Require.that(is, "\"%s\" must be %s", path, expected);
  }

  private <T> T as(Class<T> type, String expected) {
    mustBe(type.isInstance(content), expected);
    return type.cast(Objects.requireNonNull(content));
  }
}
