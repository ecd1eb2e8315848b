package org.plumbline.core.train;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Layer;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.RoundedWeights;

/** Reads the model file that docs/model-format.md describes. Unknown keys are passed over. */
final class ModelReader {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .build();

  private ModelReader() {}

  static Model read(Reader text) throws IOException {
    JsonValue root = parse(text);
    int format = root.get("format").integer();
    if (format < 1 || format > ModelWriter.FORMAT) {
      throw new IllegalArgumentException(
          "the model has format " + format + ", and this version reads formats 1 and 2");
    }
    boolean logistic = format > 1 && root.get("output").text().equals("logistic");
    OutputKind output =
        logistic ? OutputKind.TANH : constant(root.get("output"), OutputKind.values());
    List<ScaledVariable> targets = columns(root.get("targets"), format);
    Scaling scaling =
        new Scaling(
            columns(root.get("inputs"), format),
            logistic ? targets.stream().map(ModelReader::asTanh).toList() : targets,
            output);
    List<Layer> hidden =
        format == 1
            ? List.of(layer(root, "hidden"))
            : root.get("hidden").items().stream().map(json -> layer(json, "units")).toList();
    if (format == 1
        && (output == OutputKind.SOFTMAX || hidden.get(0).activation() == Activation.RELU)) {
      throw root.get("format").mustBe("2 for relu and softmax");
    }
    Network network = new Network(scaling.width(), hidden, scaling.outputs(), output);
    double[] weights =
        Require.finite("weights", root.get("weights").numbers(), network.weightCount());
    double factor = logistic ? 0.5 : 1;
    for (int k = network.offset(hidden.size()); k < weights.length; k++) {
      weights[k] *= factor;
    }
    RoundedWeights rounding =
        root.has("rounding") ? rounding(root.get("rounding"), network, format, factor) : null;
    if (rounding != null && !Arrays.equals(rounding.weights(), weights)) {
      throw root.get("weights").mustBe("the integers of \"rounding\" times their steps");
    }
    return new Model(network, scaling, weights, rounding, logistic, root.texts("missing"));
  }

  private static Layer layer(JsonValue json, String units) {
    return new Layer(
        json.get(units).integer(), constant(json.get("activation"), Activation.values()));
  }

  private static ScaledVariable asTanh(ScaledVariable target) {
    return new ScaledVariable(
        target.column(), target.center() + target.scale() / 2, target.scale() / 2);
  }

  private static JsonValue parse(Reader text) throws IOException {
    JsonParser parser = JSON.createParser(text);
    try (parser) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new IllegalArgumentException("a model is a JSON object, and this is none");
      }
      JsonValue root = JsonValue.read(parser);
      if (parser.nextToken() != null) {
        throw new IllegalArgumentException(
            "line " + parser.currentLocation().getLineNr() + ": more follows the model's end");
      }
      return root;
    } catch (JsonProcessingException e) {
      String cause = e instanceof JsonEOFException ? "it is cut short" : e.getOriginalMessage();
      throw new IllegalArgumentException(
          "line " + parser.currentLocation().getLineNr() + ": not valid JSON: " + cause, e);
    }
  }

  private static List<ScaledVariable> columns(JsonValue list, int format) {
    return list.items().stream().map(json -> column(json, format)).toList();
  }

  private static ScaledVariable column(JsonValue json, int format) {
    Variable column = new Variable(json.get("name").text(), json.texts("categories"));
    double center = json.get("center").number();
    double scale = json.get("scale").number();
    if (format == 1) {
      // It keeps no range, but its columns are standardized.
      return new ScaledVariable(column, center, scale, center - 3 * scale, center + 3 * scale);
    }
    return json.has("low")
        ? new ScaledVariable(
            column, center, scale, json.get("low").number(), json.get("high").number())
        : new ScaledVariable(column, center, scale);
  }

  private static RoundedWeights rounding(
      JsonValue json, Network network, int format, double outputFactor) {
    double[] steps =
        format == 1
            ? new double[] {json.get("hiddenStep").number(), json.get("outputStep").number()}
            : json.get("steps").numbers();
    Require.length("steps", steps, network.layerCount());
    steps[steps.length - 1] *= outputFactor;
    return new RoundedWeights(
        network,
        json.get("bits").integer(),
        Arrays.stream(steps).boxed().toList(),
        json.get("integers").items().stream().map(JsonValue::integer).toList());
  }

  private static <E extends Enum<E>> E constant(JsonValue json, E[] constants) {
    List<String> names =
        Arrays.stream(constants).map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
    if (!names.contains(json.text())) {
      throw json.mustBe(String.join(" or ", names));
    }
    return constants[names.indexOf(json.text())];
  }
}
