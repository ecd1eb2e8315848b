package org.plumbline.verification.derivative;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.apache.commons.rng.UniformRandomProvider;

/** The kinds of function on which the checker's error rates are measured. */
enum Family {
  SMOOTH_NETWORK(r -> network(r, power(r, -2, 0.3), false)),
  SATURATED_NETWORK(r -> network(r, power(r, 0.5, 1.5), false)),
  RELU_NETWORK(r -> network(r, power(r, -1, 1), true)),
  LEAST_SQUARES(Family::leastSquares),
  LOG_SUM_EXP(Family::logSumExp),
  ROSENBROCK(Family::rosenbrock),
  OSCILLATING(Family::oscillating),
  RATIONAL(Family::rational),
  SPECIAL_FUNCTIONS(Family::special),
  CANCELLATION(Family::cancellation);

  private final Function<UniformRandomProvider, GradientCase> source;

  Family(Function<UniformRandomProvider, GradientCase> source) {
    this.source = source;
  }

  /** Draws a sample. Half have their value scaled by up to 1e±12, and each input by up to 1e±6. */
  GradientCase draw(UniformRandomProvider r) {
    GradientCase sample = source.apply(r);
    if (r.nextBoolean()) {
      return sample;
    }
    double[] units = new double[sample.point().length];
    Arrays.setAll(units, k -> power(r, -6, 6));
    return sample.rescaled(power(r, -12, 12), units);
  }

  /** Returns half the squared error of a network with one hidden layer and one linear output. */
  static GradientCase network(double[][] inputs, double[] targets, double[] weights, boolean relu) {
    int row = inputs[0].length + 1;
    int hidden = (weights.length - 1) / (row + 1);
    int top = hidden * row;
    return GradientCase.of(
        (w, g) -> {
          double error = 0;
          double[] units = new double[hidden];
          for (int p = 0; p < inputs.length; p++) {
            double output = w[top];
            for (int j = 0; j < hidden; j++) {
              double net = w[j * row];
              for (int i = 1; i < row; i++) {
                net += w[j * row + i] * inputs[p][i - 1];
              }
              units[j] = relu ? Math.max(0, net) : StrictMath.tanh(net);
              output += w[top + 1 + j] * units[j];
            }
            double residual = output - targets[p];
            error += residual * residual / 2;
            g[top] += residual;
            for (int j = 0; j < hidden; j++) {
              g[top + 1 + j] += residual * units[j];
              double slope = relu ? Math.signum(units[j]) : 1 - units[j] * units[j];
              for (int i = 0; i < row; i++) {
                g[j * row + i] +=
                    residual * w[top + 1 + j] * slope * (i == 0 ? 1 : inputs[p][i - 1]);
              }
            }
          }
          return error;
        },
        weights);
  }

  static double power(UniformRandomProvider r, double low, double high) {
    return StrictMath.pow(10, r.nextDouble(low, high));
  }

  static double[] uniform(UniformRandomProvider r, int length, double size) {
    return r.doubles(length, -size, size).toArray();
  }

  private static GradientCase network(UniformRandomProvider r, double size, boolean relu) {
    int inputs = r.nextInt(1, 4);
    int hidden = r.nextInt(1, 5);
    double[][] x = new double[r.nextInt(1, 13)][];
    Arrays.setAll(x, p -> uniform(r, inputs, 2));
    double[] targets = uniform(r, x.length, 1);
    return network(x, targets, uniform(r, hidden * (inputs + 2) + 1, size), relu);
  }

  /** The residuals range from the size of the data down to 1e-8 of it. */
  private static GradientCase leastSquares(UniformRandomProvider r) {
    int n = r.nextInt(1, 9);
    double[] point = uniform(r, n, power(r, -2, 2));
    double[][] a = new double[r.nextInt(1, 21)][];
    Arrays.setAll(a, p -> uniform(r, n, power(r, -1, 1)));
    double[] b = uniform(r, a.length, power(r, -8, 2));
    Arrays.setAll(b, p -> b[p] + dot(a[p], point));
    return GradientCase.of(
        (x, g) -> {
          double sum = 0;
          for (int p = 0; p < a.length; p++) {
            double residual = dot(a[p], x) - b[p];
            sum += residual * residual;
            for (int k = 0; k < n; k++) {
              g[k] += 2 * residual * a[p][k];
            }
          }
          return sum;
        },
        point);
  }

  private static GradientCase logSumExp(UniformRandomProvider r) {
    return GradientCase.of(
        (x, g) -> {
          double top = Arrays.stream(x).max().orElseThrow();
          double sum = 0;
          for (double each : x) {
            sum += StrictMath.exp(each - top);
          }
          for (int k = 0; k < x.length; k++) {
            g[k] = StrictMath.exp(x[k] - top) / sum;
          }
          return top + StrictMath.log(sum);
        },
        uniform(r, r.nextInt(2, 11), power(r, -3, 2.5)));
  }

  /** Half the points lie near the minimum, at distances down to 1e-10. */
  private static GradientCase rosenbrock(UniformRandomProvider r) {
    boolean near = r.nextBoolean();
    double[] point = uniform(r, r.nextInt(2, 9), near ? power(r, -10, 0) : power(r, -2, 3));
    Arrays.setAll(point, k -> point[k] + (near ? 1 : 0));
    return rosenbrock(point);
  }

  static GradientCase rosenbrock(double... point) {
    return GradientCase.of(
        (x, g) -> {
          double sum = 0;
          for (int k = 0; k + 1 < x.length; k++) {
            double valley = x[k + 1] - x[k] * x[k];
            sum += 100 * valley * valley + (1 - x[k]) * (1 - x[k]);
            g[k] += 400 * x[k] * x[k] * x[k] - 400 * x[k] * x[k + 1] + 2 * x[k] - 2;
            g[k + 1] += 200 * valley;
          }
          return sum;
        },
        point);
  }

  private static GradientCase oscillating(UniformRandomProvider r) {
    int n = r.nextInt(1, 5);
    double[] rate = r.doubles(n).map(u -> StrictMath.pow(10, 6 * u)).toArray();
    double[] height = r.doubles(n).map(u -> StrictMath.pow(10, -4 * u)).toArray();
    return GradientCase.of(
        (x, g) -> {
          double sum = 0;
          for (int k = 0; k < n; k++) {
            int next = (k + 1) % n;
            double phase = rate[k] * x[k] + x[next];
            sum += height[k] * StrictMath.sin(phase) + x[k] * x[k] / 2;
            g[k] += height[k] * rate[k] * StrictMath.cos(phase) + x[k];
            g[next] += height[k] * StrictMath.cos(phase);
          }
          return sum;
        },
        uniform(r, n, power(r, -2, 1)));
  }

  /** Each coordinate has a real pole and a Lorentzian peak as near as 1e-9 of its size. */
  private static GradientCase rational(UniformRandomProvider r) {
    int n = r.nextInt(1, 5);
    double[] point = uniform(r, n, power(r, -3, 2));
    double[] gap = Arrays.stream(point).map(x -> x * power(r, -9, 1)).toArray();
    double[] pole = new double[n];
    Arrays.setAll(pole, k -> point[k] + gap[k] * r.nextDouble(-2, 2));
    return GradientCase.of(
        (x, g) -> {
          double sum = 0;
          for (int k = 0; k < n; k++) {
            double u = (x[k] - pole[k]) / gap[k];
            sum += k % 2 == 0 ? u / (u + 3) : 1 / (1 + u * u);
            g[k] = (k % 2 == 0 ? 3 / square(u + 3) : -2 * u / square(1 + u * u)) / gap[k];
          }
          return sum;
        },
        point);
  }

  private static GradientCase special(UniformRandomProvider r) {
    double a = power(r, -1, 1.5);
    return switch (r.nextInt(7)) {
      case 0 ->
          curve(
              Erf::value, x -> 2 / Math.sqrt(Math.PI) * StrictMath.exp(-x * x), power(r, -6, 0.6));
      case 1 ->
          curve(
              x -> RegularizedGamma.P.value(a, x),
              x -> StrictMath.exp((a - 1) * StrictMath.log(x) - x - LogGamma.value(a)),
              a * power(r, -2, 0.3));
      case 2 -> curve(LogGamma::value, Family::digamma, power(r, -4, 5));
      case 3 -> curve(StrictMath::asin, x -> 1 / Math.sqrt(1 - x * x), 1 - power(r, -8, 0));
      case 4 ->
          curve(x -> StrictMath.pow(x, a), x -> a * StrictMath.pow(x, a - 1), power(r, -6, 6));
      case 5 -> curve(StrictMath::tan, x -> 1 / square(StrictMath.cos(x)), power(r, -3, 4));
      default ->
          curve(
              x -> StrictMath.log1p(StrictMath.exp(x)),
              x -> 1 / (1 + StrictMath.exp(-x)),
              r.nextDouble(-300, 300));
    };
  }

  private static GradientCase cancellation(UniformRandomProvider r) {
    double big = power(r, 0, 9);
    return switch (r.nextInt(6)) {
      case 0 -> curve(x -> 1 - StrictMath.cos(x), StrictMath::sin, power(r, -7, 0));
      case 1 -> curve(x -> (StrictMath.sin(x) + big) - big, StrictMath::cos, r.nextDouble(-3, 3));
      case 2 ->
          curve(
              x -> Math.sqrt(x + 1) - Math.sqrt(x),
              x -> 0.5 / Math.sqrt(x + 1) - 0.5 / Math.sqrt(x),
              big);
      case 3 -> curve(x -> StrictMath.exp(x) - 1 - x, x -> StrictMath.exp(x) - 1, power(r, -7, 0));
      case 4 -> curve(x -> ((x + big) - big) + x * x, x -> 1 + 2 * x, power(r, -3, 1));
      default -> variance(uniform(r, r.nextInt(2, 8), 1), Math.sqrt(big));
    };
  }

  /** The textbook formula for the variance, about a large mean. */
  private static GradientCase variance(double[] spread, double offset) {
    return GradientCase.of(
        (x, g) -> {
          double mean = Arrays.stream(x).sum() / x.length;
          Arrays.setAll(g, k -> 2 * (x[k] - mean) / x.length);
          return dot(x, x) / x.length - mean * mean;
        },
        Arrays.stream(spread).map(x -> x + offset).toArray());
  }

  static GradientCase curve(DoubleUnaryOperator f, DoubleUnaryOperator slope, double at) {
    return new GradientCase(
        x -> f.applyAsDouble(x[0]),
        x -> new double[] {slope.applyAsDouble(x[0])},
        new double[] {at});
  }

  /** Abramowitz and Stegun 6.3.5 and 6.3.18, since the library's digamma is only good to 1e-8. */
  private static double digamma(double x) {
    if (!(x > 0)) {
      return Double.NaN;
    }
    if (x < 50) {
      return digamma(x + 1) - 1 / x;
    }
    double z = 1 / (x * x);
    return StrictMath.log(x) - 0.5 / x - z * (1. / 12 - z * (1. / 120 - z * (1. / 252 - z / 240)));
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < a.length; k++) {
      sum += a[k] * b[k];
    }
    return sum;
  }

  private static double square(double x) {
    return x * x;
  }
}
