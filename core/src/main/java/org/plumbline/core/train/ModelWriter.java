package org.plumbline.core.train;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import org.plumbline.core.noise.RoundedWeights;

/** Writes the model file that docs/model-format.md describes. */
final class ModelWriter {
  static final int FORMAT = 1;

  // Jackson's own double writer gives the shortest digits on every JDK; Java 17's does not.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private ModelWriter() {}

  static void write(Model model, Writer out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")));
      json.writeStartObject();
      json.writeNumberField("format", FORMAT);
      json.writeNumberField("hidden", model.network().hidden());
      json.writeStringField(
          "activation", model.network().activation().name().toLowerCase(Locale.ROOT));
      json.writeStringField("output", model.network().output().name().toLowerCase(Locale.ROOT));
      columns(json, "inputs", model.scaling().inputs());
      columns(json, "targets", model.scaling().targets());
      json.writeFieldName("weights");
      json.writeArray(model.weights(), 0, model.network().weightCount());
      if (model.rounding().isPresent()) {
        rounding(json, model.rounding().get());
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static void columns(JsonGenerator json, String key, List<ScaledColumn> columns)
      throws IOException {
    json.writeArrayFieldStart(key);
    for (ScaledColumn scaled : columns) {
      json.writeStartObject();
      json.writeStringField("name", scaled.name());
      List<String> categories = scaled.column().categories();
      if (!categories.isEmpty()) {
        json.writeFieldName("categories");
        json.writeArray(categories.toArray(String[]::new), 0, categories.size());
      }
      json.writeNumberField("center", scaled.center());
      json.writeNumberField("scale", scaled.scale());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void rounding(JsonGenerator json, RoundedWeights rounding) throws IOException {
    json.writeObjectFieldStart("rounding");
    json.writeNumberField("bits", rounding.bits());
    json.writeNumberField("hiddenStep", rounding.hiddenStep());
    json.writeNumberField("outputStep", rounding.outputStep());
    int[] integers = rounding.integers().stream().mapToInt(Integer::intValue).toArray();
    json.writeFieldName("integers");
    json.writeArray(integers, 0, integers.length);
    json.writeEndObject();
  }
}
