package org.plumbline.reports.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;

/** Whatever a program prints gives numbers or one clear line of error. */
class ReplyProperties {
  private static final String GOOD = "{\"value\":1.5,\"gradient\":[-2e-3,4]}";

  @Property(tries = 200, seed = "1")
  void everyBitSurvives(@ForAll @Size(max = 8) List<Long> bits) {
    double[] numbers = bits.stream().mapToDouble(Double::longBitsToDouble).toArray();
    Reply reply = new Reply("p", Reply.object("{\"gradient\":" + Arrays.toString(numbers) + "}"));
    assertThat(reply.numbers("gradient", numbers.length)).containsExactly(numbers);
  }

  @Property(tries = 3000, seed = "1")
  void aDamagedReplyGivesNumbersOrAClearError(@ForAll("damaged") String line) {
    try {
      assertThat(read(line)).hasSize(2);
    } catch (ProgramException e) {
      assertThat(e.getMessage()).matches("\\P{C}{10,300}");
    }
  }

  @Example
  void whatIsAmbiguousOrPastALimitIsRefused() {
    for (String line :
        List.of(
            GOOD + GOOD,
            GOOD.replace("}", ",\"value\":2}"),
            GOOD.replace("1.5", "1,5"),
            GOOD.replace("1.5", "1".repeat(5000)),
            GOOD.replace("1.5", "[".repeat(100_000)))) {
      assertThatExceptionOfType(ProgramException.class)
          .isThrownBy(() -> read(line))
          .withMessageContaining("expected one JSON object");
    }
  }

  @Provide
  Arbitrary<String> damaged() {
    Arbitrary<String> patch =
        Arbitraries.oneOf(
            Arbitraries.of(
                "null",
                "NaN",
                "-Infinity",
                "true",
                "1e999",
                "1e9999999999",
                "[",
                "]",
                "{",
                "}",
                ",",
                ":",
                "\"",
                "\\u",
                "[1]",
                "{}"),
            Arbitraries.strings().ofMaxLength(4));
    return Combinators.combine(
            Arbitraries.integers().between(0, GOOD.length()),
            Arbitraries.integers().between(0, 9),
            patch)
        .as(
            (at, cut, text) ->
                GOOD.substring(0, at) + text + GOOD.substring(Math.min(at + cut, GOOD.length())));
  }

  private static double[] read(String line) {
    Reply reply = new Reply("p", Reply.object(line));
    reply.number("value");
    return reply.numbers("gradient", 2);
  }
}
