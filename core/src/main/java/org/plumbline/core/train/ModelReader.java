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
import org.plumbline.core.network.Activation;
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
    if (format != ModelWriter.FORMAT) {
      throw new IllegalArgumentException(
          "the model has format "
              + format
              + ", and this version reads format "
              + ModelWriter.FORMAT);
    }
    double[] weights =
        root.get("weights").items().stream().mapToDouble(JsonValue::number).toArray();
    Scaling scaling = new Scaling(columns(root.get("inputs")), columns(root.get("targets")));
    Network network =
        new Network(
            scaling.width(),
            root.get("hidden").integer(),
            scaling.targets().size(),
            constant(root.get("activation"), Activation.values()),
            constant(root.get("output"), OutputKind.values()));
    if (!root.has("rounding")) {
      return Model.of(network, scaling, weights);
    }
    RoundedWeights rounding = rounding(root.get("rounding"), network);
    if (!Arrays.equals(rounding.weights(), weights)) {
      throw root.get("weights").mustBe("the integers of \"rounding\" times their steps");
    }
    return Model.of(scaling, rounding);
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

  private static List<ScaledColumn> columns(JsonValue list) {
    return list.items().stream().map(ModelReader::column).toList();
  }

  private static ScaledColumn column(JsonValue json) {
    List<String> categories =
        json.has("categories")
            ? json.get("categories").items().stream().map(JsonValue::text).toList()
            : List.of();
    Column column = new Column(json.get("name").text(), categories);
    double center = json.get("center").number();
    double scale = json.get("scale").number();
    // Format 1 keeps no range, but its columns are standardized.
    return new ScaledColumn(column, center, scale, center - 3 * scale, center + 3 * scale);
  }

  private static RoundedWeights rounding(JsonValue json, Network network) {
    return new RoundedWeights(
        network,
        json.get("bits").integer(),
        json.get("hiddenStep").number(),
        json.get("outputStep").number(),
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
