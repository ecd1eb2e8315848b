package org.plumbline.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.kernel.internal.SymmetricMatrix;

class SymmetricMatrixTest {
  private final SplittableRandom random = new SplittableRandom(1);

  /** The sizes take every remainder of 8 lanes, on both sides of the switch to vectors. */
  @ParameterizedTest
  @EnumSource(KernelKind.class)
  void agreesWithTheSquareMatrix(KernelKind kind) {
    for (int n = 31; n <= 40; n++) {
      assertThreeUpdates(Kernels.symmetricMatrix(kind == KernelKind.VECTOR, n), n);
    }
  }

  private void assertThreeUpdates(SymmetricMatrix matrix, int n) {
    double[][] square = new double[n][n];
    for (int j = 0; j < n; j++) {
      square[j][j] = 1;
    }
    for (double tau : new double[] {0.5, 1, 3}) {
      double[] u = random.doubles(n, -1, 1).toArray();
      double[] p = random.doubles(n, -1, 1).toArray();
      double[] g = random.doubles(n, -1, 1).toArray();
      double[] expected = new double[n];
      for (int j = 0; j < n; j++) {
        for (int k = 0; k < n; k++) {
          square[j][k] = tau * square[j][k] + u[j] * p[k] + p[j] * u[k];
          expected[j] += square[j][k] * g[k];
        }
      }
      double[] product = new double[n];
      matrix.updateAndMultiply(tau, u, p, g, product);
      // Forty terms below 16 each lose at most 40 ulps of 640.
      assertThat(product).containsExactly(expected, within(5e-12));
    }
  }
}
