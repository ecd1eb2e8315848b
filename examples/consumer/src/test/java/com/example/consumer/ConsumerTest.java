package com.example.consumer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.plumbline.verification.derivative.DerivativeCheck;

class ConsumerTest {
  @Test
  void theNetworkLearnsTheSineBetweenItsPatterns() {
    SineFit fit = new SineFit(1);
    for (double x = -2.95; x < 3; x += 0.5) {
      assertEquals(Math.sin(x), fit.at(x), 0.05);
    }
  }

  @Test
  void theGradientIsRight() {
    DerivativeCheck.assertGradient(Softplus::value, Softplus::gradient, -2, 0.5, 3);
  }

  @Test
  void aGradientThatIsOffByAMillionthIsNot() {
    assertThrows(
        AssertionError.class,
        () ->
            DerivativeCheck.assertGradient(
                Softplus::value,
                x -> Arrays.stream(Softplus.gradient(x)).map(g -> g * 1.000001).toArray(),
                -2,
                0.5,
                3));
  }

  @Test
  void neitherJmhNorTheCommandLineComesAlong() {
    assertThrows(ClassNotFoundException.class, () -> Class.forName("org.openjdk.jmh.Main"));
    assertThrows(ClassNotFoundException.class, () -> Class.forName("picocli.CommandLine"));
  }
}
