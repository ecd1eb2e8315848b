package org.plumbline.core.train;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelTest {
  /** A file of format 1, which every later version must still read. */
  static String fixture() throws IOException {
    try (InputStream in = ModelTest.class.getResourceAsStream("model-format-1.json")) {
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

  @Test
  void formatOneIsWrittenAsItWasRead() throws IOException {
    assertThat(written(read(fixture()))).isEqualTo(fixture());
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
          "format" : 1   | "format" : 2       | has format 2
          "hidden" : 1   | "hidden" : 2       | must have length 13
          "hidden" : 1   | "hidden" : 1.5     | "hidden" must be a whole number
          "hidden" : 1   | "format" : 1       | Duplicate field
          "tanh"         | "relu"             | "activation" must be tanh or logistic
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
