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
import org.plumbline.core.network.Layer;
import org.plumbline.core.network.Network;
import org.plumbline.core.noise.RoundedWeights;

/** Writes the model file that docs/model-format.md describes. */
final class ModelWriter {
  static final int FORMAT = 2;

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
      Network network = model.network();
      json.writeArrayFieldStart("hidden");
      for (Layer layer : network.hiddenLayers()) {
        json.writeStartObject();
        json.writeNumberField("units", layer.units());
        json.writeStringField("activation", layer.activation().name().toLowerCase(Locale.ROOT));
        json.writeEndObject();
      }
      json.writeEndArray();
      boolean logistic = model.hasLogisticOutputs();
      json.writeStringField(
          "output", logistic ? "logistic" : network.output().name().toLowerCase(Locale.ROOT));
      List<ScaledVariable> targets = model.scaling().targets();
      columns(json, "inputs", model.scaling().inputs());
      columns(
          json,
          "targets",
          logistic ? targets.stream().map(ModelWriter::asLogistic).toList() : targets);
      texts(json, "missing", model.missingCodes());
      double[] weights = model.weights();
      for (int k = network.offset(network.layerCount() - 1); logistic && k < weights.length; k++) {
        weights[k] *= 2;
      }
      json.writeFieldName("weights");
      json.writeArray(weights, 0, weights.length);
      if (model.rounding().isPresent()) {
        rounding(json, model.rounding().get(), logistic ? 2 : 1);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static ScaledVariable asLogistic(ScaledVariable target) {
    return new ScaledVariable(
        target.column(), target.center() - target.scale(), 2 * target.scale());
  }

  private static void columns(JsonGenerator json, String key, List<ScaledVariable> columns)
      throws IOException {
    json.writeArrayFieldStart(key);
    for (ScaledVariable scaled : columns) {
      json.writeStartObject();
      json.writeStringField("name", scaled.name());
      texts(json, "categories", scaled.column().categories());
      json.writeNumberField("center", scaled.center());
      json.writeNumberField("scale", scaled.scale());
      if (scaled.hasRange()) {
        json.writeNumberField("low", scaled.low());
        json.writeNumberField("high", scaled.high());
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void texts(JsonGenerator json, String key, List<String> texts) throws IOException {
    if (!texts.isEmpty()) {
      json.writeFieldName(key);
      json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }
  }

  private static void rounding(JsonGenerator json, RoundedWeights rounding, double outputFactor)
      throws IOException {
    json.writeObjectFieldStart("rounding");
    json.writeNumberField("bits", rounding.bits());
    double[] steps = rounding.steps().stream().mapToDouble(Double::doubleValue).toArray();
    steps[steps.length - 1] *= outputFactor;
    json.writeFieldName("steps");
    json.writeArray(steps, 0, steps.length);
    int[] integers = rounding.integers().stream().mapToInt(Integer::intValue).toArray();
    json.writeFieldName("integers");
    json.writeArray(integers, 0, integers.length);
    json.writeEndObject();
  }
}
