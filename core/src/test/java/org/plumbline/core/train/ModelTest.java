package org.plumbline.core.train;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.plumbline.core.objective.WeightNoise;

class ModelTest {
  /** A file of format 1, which every later version must still read. */
  static String fixture() throws IOException {
    return resource("model-format-1.json");
  }

  static String resource(String name) throws IOException {
    try (InputStream in = ModelTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }

  static Model read(String json) throws IOException {
    return Model.read(new StringReader(json));
  }

  static String written(Model model) throws IOException {
    StringWriter text = new StringWriter();
    model.write(text);
    return text.toString();
  }

  @Test
  void formatOnePredictsByItsDocumentedFormula() throws IOException {
    double onMars = 3 + 1.25 * (-0.5 + 1.75 * Math.tanh(0.125 + 0.5 * (1.6 - 1) / 0.5 + 0.875));
    assertThat(read(fixture()).predict(1.6, 1)[0]).isCloseTo(onMars, within(1e-14));
  }

  /** The models and their predictions were written by release 1.0. */
  @ParameterizedTest
  @ValueSource(strings = {"format-1-regression", "format-1-classifier"})
  void formatOnePredictsTheBitsThatItAlwaysDid(String name) throws IOException {
    Model model = read(resource(name + ".json"));
    Model rewritten = read(written(model));
    assertThat(rewritten.rounding()).isEqualTo(model.rounding());
    List<String> planets = model.scaling().inputColumns().get(2).categories();
    List<String> rows = resource(name + ".csv").lines().skip(1).toList();
    assertThat(rows).hasSize(12);
    for (String line : rows) {
      String[] cells = line.split(",", -1);
      double[] row = {
        Double.parseDouble(cells[0]), Double.parseDouble(cells[1]), planets.indexOf(cells[2])
      };
      assertThat(model.predict(row))
          .containsExactly(Double.parseDouble(cells[3]))
          .isEqualTo(rewritten.predict(row));
    }
  }

  @Test
  void formatTwoPredictsByItsFormulaAndIsWrittenAsItWasRead() throws IOException {
    String json = resource("model-format-2.json");
    double sum = -1 + 3 * Math.tanh(-0.5 + (0.25 + 0.75 * (1.6 - 1) / 0.5));
    assertThat(read(json).predict(1.6)[0]).isCloseTo(1 / (1 + Math.exp(-sum)), within(1e-15));
    assertThat(written(read(json))).isEqualTo(json);
  }

  @Test
  void noiseKeepsItsSizeBesideTheWeightsOfALogisticOutput() throws IOException {
    Model model = read(resource("model-format-2.json"));
    WeightNoise noise = model.onWeights(WeightNoise.additive(0.3));
    assertThat(noise.sigma(model.network(), 8, 0) / model.weights()[8]).isEqualTo(0.3 / 3);
    assertThat(noise.sigma(model.network(), 1, 0) / model.weights()[1]).isEqualTo(0.3 / 0.75);
  }

  @Test
  void aRangeThatCouldNotBeSavedOrIsReversedIsRefused() throws IOException {
    String text = written(TrainerTest.QUICK.withMu(0.1).fit(TrainerTest.wave(30, 0.1, 1)).model());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(text.replaceFirst("\"high\" : \\S+", "\"high\" : 1e400")))
        .withMessageContaining("\"inputs[0].high\" must be within");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(text.replaceFirst("\"high\" : \\S+", "\"high\" : -1e9")))
        .withMessageContaining("must not be above its high");
  }

  @Test
  void savingChangesNoBitOfAPrediction() throws IOException {
    Model model = TrainerTest.QUICK.withMu(0.1).fit(TrainerTest.wave(30, 0.1, 1)).model();
    assertThat(read(written(model)).predict(0.3, 170)).isEqualTo(model.predict(0.3, 170));
    Model rounded = model.rounded(5);
    assertThat(read(written(rounded)).rounding()).isEqualTo(rounded.rounding());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format" : 1   | "format" : 3       | has format 3
          "hidden" : 1   | "hidden" : 2       | must have length 13
          "hidden" : 1   | "hidden" : 1.5     | "hidden" must be a whole number
          "hidden" : 1   | "format" : 1       | Duplicate field
          "tanh"         | "gelu"             | "activation" must be
          "tanh"         | "relu"             | "format" must be 2
          "scale" : 0.5  | "scale" : 0        | the scale of 'length'
          "center" : 3.0 | "center" : null    | "targets[0].center" must be a number
          "center" : 3.0 | "center" : 1e999   | within
          "weights"      | "wait"             | "weights" is missing
          [ 0.125,       | [ 0.126,           | times their steps
          "bits" : 4     | "bits" : 3         | 4 does not fit in 3 bits
          "Venus"        | "Mars"             | all different
          "period"       | "length"           | a name of its own
          """)
  void aDamagedFileIsRefusedByItsCause(String good, String bad, String cause) throws IOException {
    String damaged = fixture().replace(good, bad);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(damaged))
        .withMessageContaining(cause);
  }

  @Test
  void rowsOutsideTheColumnsAreRefused() throws IOException {
    Model model = read(fixture());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.predict(1, 3))
        .withMessageContaining("planet");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> model.predict(Double.NaN, 0))
        .withMessageContaining("length");
  }
}
