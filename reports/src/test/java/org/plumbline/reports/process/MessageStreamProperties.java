package org.plumbline.reports.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MessageStreamProperties {
  @Property(tries = 60, seed = "1")
  void arraysSurviveHoweverThePipeCutsThem(
      @ForAll @IntRange(max = 20_000) int length,
      @ForAll @IntRange(min = 1, max = 70_000) int piece,
      @ForAll boolean binary)
      throws IOException {
    double[] x = new Random(length).doubles(length).toArray();
    double[] vector = {-0.0, Double.MIN_VALUE};
    byte[] one = written(Map.of("x", x, "vector", vector), binary);
    ByteArrayOutputStream two = new ByteArrayOutputStream();
    two.write(one);
    two.write(one);
    MessageStream stream = reading(two.toByteArray(), piece);
    for (int k = 0; k < 2; k++) {
      Reply reply = new Reply("p", stream.read());
      assertThat(reply.numbers("x", length)).isEqualTo(x);
      assertThat(reply.numbers("vector", 2)).isEqualTo(vector);
    }
    assertThat(stream.read()).isNull();
  }

  @Example
  void theBytesAreThoseOfTheManual() throws IOException {
    assertThat(written(Map.of("x", new double[] {1}), true))
        .startsWith("{\"x\":{\"float64\":1}}\n".getBytes(UTF_8))
        .endsWith(HexFormat.of().parseHex("0a000000000000f03f"));
    assertThat(written(Map.of("m", new double[][] {{1.5, Double.NaN}}), false))
        .asString(UTF_8)
        .isEqualTo("{\"m\":[[1.5,null]]}\n");
  }

  @Example
  void aBinaryArrayThatIsCutShortOrTooLongIsRefused() {
    Map.of("2", "ended after 1 of 2", "-1", "64 MB", "9000000", "64 MB", "1e30", "64 MB")
        .forEach(
            (count, cause) -> {
              String text = "{\"x\":{\"float64\":" + count + "}}\n123456789";
              assertThatExceptionOfType(ProgramException.class)
                  .isThrownBy(reading(text.getBytes(UTF_8), 100)::read)
                  .withMessageContaining(cause);
            });
  }

  private static byte[] written(Map<String, ?> message, boolean binary) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new MessageStream(InputStream.nullInputStream(), bytes).write(message, binary);
    return bytes.toByteArray();
  }

  private static MessageStream reading(byte[] bytes, int piece) {
    InputStream pipe =
        new ByteArrayInputStream(bytes) {
          @Override
          public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, piece));
          }
        };
    return new MessageStream(pipe, OutputStream.nullOutputStream());
  }
}
