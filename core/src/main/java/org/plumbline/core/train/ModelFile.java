package org.plumbline.core.train;

import static org.plumbline.core.train.JsonValue.object;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Layer;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.RoundedWeights;

/** Reads and writes the file that docs/model-format.md describes. Unknown keys are passed over. */
final class ModelFile {
  private static final int FORMAT = 2;

  private ModelFile() {}

  static Model read(Reader text) throws IOException {
    JsonValue root = JsonValue.read(text);
    int format = root.get("format").integer();
    boolean old = format == 1;
    Require.that(
        old || format == FORMAT, "it has format %s, and this version reads 1 and 2", format);
    boolean logistic = !old && root.get("output").text().equals("logistic");
    OutputKind output = logistic ? OutputKind.TANH : root.get("output").oneOf(OutputKind.values());
    List<ScaledVariable> inputs = root.get("inputs").list(json -> column(json, old));
    List<ScaledVariable> targets = root.get("targets").list(json -> column(json, old));
    Scaling scaling = new Scaling(inputs, logistic ? rescaled(targets, 0.5, 0.5) : targets, output);
    List<Layer> hidden =
        old
            ? List.of(layer(root, "hidden"))
            : root.get("hidden").list(json -> layer(json, "units"));
    boolean newer =
        old && (output == OutputKind.SOFTMAX || hidden.get(0).activation() == Activation.RELU);
    root.get("format").mustBe(!newer, "2 for relu and softmax");
    Network network = new Network(scaling.width(), hidden, scaling.outputs(), output);
    double factor = logistic ? 0.5 : 1;
    double[] weights = root.get("weights").numbers();
    Require.length("weights", weights, network.weightCount());
    scale(weights, network.offset(hidden.size()), factor);
    Optional<RoundedWeights> rounding =
        root.find("rounding").map(json -> rounding(json, network, old, factor));
    return new Model(network, scaling, weights, rounding, logistic, root.texts("missing"));
  }

  private static Layer layer(JsonValue json, String units) {
    return new Layer(json.get(units).integer(), json.get("activation").oneOf(Activation.values()));
  }

  private static ScaledVariable column(JsonValue json, boolean old) {
    Variable column = new Variable(json.get("name").text(), json.texts("categories"));
    double center = json.get("center").number();
    double scale = json.get("scale").number();
    // Format 1 keeps no range, but its columns are standardized.
    double reach = old ? 3 * scale : Double.POSITIVE_INFINITY;
    boolean known = !old && json.find("low").isPresent();
    double low = known ? json.get("low").number() : center - reach;
    double high = known ? json.get("high").number() : center + reach;
    return new ScaledVariable(column, center, scale, low, high);
  }

  private static RoundedWeights rounding(
      JsonValue json, Network network, boolean old, double factor) {
    double[] steps =
        old
            ? new double[] {json.get("hiddenStep").number(), json.get("outputStep").number()}
            : json.get("steps").numbers();
    List<Double> own = scale(steps, steps.length - 1, factor);
    List<Integer> integers = json.get("integers").list(JsonValue::integer);
    return new RoundedWeights(network, json.get("bits").integer(), own, integers);
  }

  static void write(Model model, Writer out) throws IOException {
    Network network = model.network();
    List<ScaledVariable> targets = model.scaling().targets();
    int last = network.layerCount() - 1;
    double factor = model.logistic() ? 2 : 1;
    Stream<Object> hidden =
        network.hiddenLayers().stream()
            .map(h -> object("units", h.units(), "activation", JsonValue.label(h.activation())));
    Map<String, Object> root = object("format", FORMAT);
    root.put("hidden", hidden.toList());
    root.put("output", model.logistic() ? "logistic" : JsonValue.label(network.output()));
    root.put("inputs", columns(model.scaling().inputs()));
    root.put("targets", columns(model.logistic() ? rescaled(targets, -1, 2) : targets));
    root.putAll(object("missing", model.missingCodes()));
    root.put("weights", scale(model.weights(), network.offset(last), factor));
    for (RoundedWeights r : model.rounding().stream().toList()) {
      List<Double> steps = scale(r.steps().stream().mapToDouble(s -> s).toArray(), last, factor);
      root.put("rounding", object("bits", r.bits(), "steps", steps, "integers", r.integers()));
    }
    JsonValue.write(root, out);
  }

  private static List<Map<String, Object>> columns(List<ScaledVariable> columns) {
    List<Map<String, Object>> list = new ArrayList<>();
    for (ScaledVariable c : columns) {
      Map<String, Object> json = object("name", c.name(), "categories", c.column().categories());
      json.putAll(
          object("center", c.center(), "scale", c.scale(), "low", c.low(), "high", c.high()));
      list.add(json);
    }
    return list;
  }

  /** Converts the output layer's weights or step, which start at an index, to or from logistic. */
  private static List<Double> scale(double[] values, int from, double factor) {
    Arrays.setAll(values, k -> k < from ? values[k] : factor * values[k]);
    return Arrays.stream(values).boxed().toList();
  }

  /** Converts the targets likewise: an output y stands for shift + factor × y. */
  private static List<ScaledVariable> rescaled(
      List<ScaledVariable> targets, double shift, double factor) {
    return targets.stream()
        .map(t -> new ScaledVariable(t.column(), t.fromNetwork(shift), factor * t.scale()))
        .toList();
  }
}
