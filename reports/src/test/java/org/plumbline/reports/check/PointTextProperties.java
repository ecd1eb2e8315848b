package org.plumbline.reports.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;

class PointTextProperties {
  @Example
  void aPointReadsTheSameHoweverItWasSaved() {
    for (String text :
        List.of(
            "1.5,-2,3e-4",
            " 1.5, -2, +3E-4, ",
            "1.5;\u22122;.0003",
            "1.5\t-2.\u00A00.0003\n",
            "1.5\r\n-2\r\n\r\n3e-4\r\n",
            "# from savetxt\n1.5 # first\n-2\n3e-4",
            "\"a\",\"b\",\"c\"\n\"1.5\",\"-2\",\"3e-4\"\n,,\n",
            "weight\n1.5\n-2\n3e-4",
            "[ 1.5 -2.\n  3e-4]",
            "(1.5, -2, 3e-4)",
            "\n{\n \"x\": [\n 1.5,\n -2,\n 3e-4\n ]\n}\n")) {
      assertThat(PointText.parse("p", text)).as(text).containsExactly(1.5, -2, 3e-4);
    }
  }

  @Example
  void whatCouldBeMisreadIsRefused() {
    Map.of(
            "1,5\n2,5", "line 2: a point is one row or one column",
            "1,5;2,5", "write decimals with a point",
            "1,5 2,5", "write decimals with a point",
            "1,,2", "a number is missing",
            "nan\n1", "'nan' is not a finite number",
            "1\n1e999", "line 2: '1e999'",
            "[1,\n2d]", "line 2: '2d'",
            "[1, 2", "must end with ]",
            " ", "no numbers",
            "1\0,\0", "'1?' is not a finite number")
        .forEach(PointTextProperties::assertRefused);
    assertRefused("1\n#N/A\n2", "line 2: '#N/A'");
    assertRefused("a,b,c\n1,2,", "the header has 3 names, but the row has 2");
    assertRefused("1\n".repeat(PointText.MOST_COORDINATES + 1), "at most 1000000 coordinates");
  }

  @Property(tries = 200, seed = "1")
  void everyBitSurvives(@ForAll @Size(min = 1, max = 8) List<Long> bits) {
    // Without the exponent's top bit, every number is finite.
    double[] point =
        bits.stream().mapToDouble(b -> Double.longBitsToDouble(b & ~(1L << 62))).toArray();
    String column =
        Arrays.stream(point).mapToObj(Double::toString).collect(Collectors.joining("\n"));
    assertThat(PointText.parse("p", column)).containsExactly(point);
    assertThat(PointText.parse("p", Arrays.toString(point))).containsExactly(point);
  }

  @Property(tries = 2000, seed = "1")
  void anyTextGivesAPointOrAClearError(@ForAll("texts") String text) {
    try {
      assertThat(Arrays.stream(PointText.parse("p", text))).isNotEmpty().allMatch(Double::isFinite);
    } catch (IllegalArgumentException e) {
      assertThat(e.getMessage()).matches("p(, line [1-9]\\d*)?: \\P{C}{5,200}");
    }
  }

  @Provide
  Arbitrary<String> texts() {
    Arbitrary<String> pieces =
        Arbitraries.of(
            "1", "2.5", "-", "e", ".", ",", ";", " ", "\n", "\r", "[", "]", "(", ")", "{\"x\":",
            "}", "\"", "#");
    return Arbitraries.oneOf(pieces, pieces, pieces, Arbitraries.strings().ofMaxLength(2))
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }

  private static void assertRefused(String text, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PointText.parse("p", text))
        .withMessageContaining(cause);
  }
}
