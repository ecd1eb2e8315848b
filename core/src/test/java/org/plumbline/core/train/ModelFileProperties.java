package org.plumbline.core.train;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class ModelFileProperties {
  @Provide
  Arbitrary<String> scraps() {
    return Arbitraries.of(
        "", "{", "}", "[", "]", ",", "\"", "null", "-", "0", "9", "e308", "e-320", "[]", "\0");
  }

  @Property(seed = "5", tries = 600)
  void anEditedFileGivesFinitePredictionsOrARefusal(
      @ForAll @IntRange(min = 1, max = 2) int format,
      @ForAll @IntRange(max = 600) int at,
      @ForAll @IntRange(max = 12) int cut,
      @ForAll("scraps") String scrap)
      throws IOException {
    StringBuilder json = new StringBuilder(ModelTest.resource("model-format-" + format + ".json"));
    json.replace(at % json.length(), at % json.length() + cut, scrap);
    Model model;
    try {
      model = ModelTest.read(json.toString());
    } catch (IllegalArgumentException refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
      return;
    }
    assertThat(model.predict(new double[model.scaling().inputs().size()])[0]).isFinite();
  }
}
