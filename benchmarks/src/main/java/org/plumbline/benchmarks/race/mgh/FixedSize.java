package org.plumbline.benchmarks.race.mgh;

import static java.lang.StrictMath.exp;
import static java.lang.StrictMath.pow;
import static java.lang.StrictMath.sqrt;

import java.util.Arrays;
import java.util.List;

/** Functions 1 to 19, whose number of parameters is fixed. */
final class FixedSize {
  private static final double[] BEALE = of("1.5 2.25 2.625");
  private static final double[] BARD =
      of(".14 .18 .22 .25 .29 .32 .35 .39 .37 .58 .73 .96 1.34 2.10 4.39");
  private static final double[] GAUSSIAN = of(".3989 .3521 .2420 .1295 .0540 .0175 .0044 .0009");
  private static final double[] MEYER =
      of("34780 28610 23650 19630 16370 13720 11540 9744 8261 7030 6005 5147 4427 3820 3307 2872");
  private static final double[] KOWALIK_Y =
      of(".1957 .1947 .1735 .1600 .0844 .0627 .0456 .0342 .0323 .0235 .0246");
  private static final double[] KOWALIK_U = of("4 2 1 .5 .25 .167 .125 .1 .0833 .0714 .0625");
  private static final double[] OSBORNE_1 =
      of(
          """
          .844 .908 .932 .936 .925 .908 .881 .850 .818 .784 .751 .718 .685 .658 .628 .603 .580
          .558 .538 .522 .506 .490 .478 .467 .457 .448 .438 .431 .424 .420 .414 .411 .406
          """);
  private static final double[] OSBORNE_2 =
      of(
          """
          1.366 1.191 1.112 1.013 .991 .885 .831 .847 .786 .725 .746 .679 .608 .655 .616 .606 .602
          .626 .651 .724 .649 .649 .694 .644 .624 .661 .612 .558 .533 .495 .500 .423 .395 .375
          .372 .391 .396 .405 .428 .429 .523 .562 .607 .653 .672 .708 .633 .668 .645 .632 .591
          .559 .597 .625 .739 .710 .729 .720 .636 .581 .428 .292 .162 .098 .054
          """);

  private FixedSize() {}

  static List<MghFunction> all() {
    return List.of(
        new MghFunction("rosenbrock", 2, 0, of("-1.2 1"), AnySize::rosenbrock),
        new MghFunction("freudenstein-roth", 2, 0, of(".5 -2"), FixedSize::freudensteinRoth),
        new MghFunction("powell-badly-scaled", 2, 0, of("0 1"), FixedSize::powellBadlyScaled),
        new MghFunction("brown-badly-scaled", 3, 0, of("1 1"), FixedSize::brownBadlyScaled),
        new MghFunction("beale", 3, 0, of("1 1"), FixedSize::beale),
        new MghFunction("jennrich-sampson", 10, 124.3621823556, of(".3 .4"), FixedSize::jennrich),
        new MghFunction("helical-valley", 3, 0, of("-1 0 0"), FixedSize::helicalValley),
        new MghFunction("bard", 15, 8.214877306579e-3, of("1 1 1"), FixedSize::bard),
        new MghFunction("gaussian", 15, 1.12793276962e-8, of(".4 1 0"), FixedSize::gaussian),
        new MghFunction("meyer", 16, 87.945855171, of(".02 4000 250"), FixedSize::meyer),
        new MghFunction("gulf", 10, 0, of("5 2.5 .15"), FixedSize::gulf),
        new MghFunction("box", 10, 0, of("0 10 20"), FixedSize::box),
        new MghFunction("powell-singular", 4, 0, of("3 -1 0 1"), AnySize::powellSingular),
        new MghFunction("wood", 6, 0, of("-3 -1 -3 -1"), FixedSize::wood),
        new MghFunction(
            "kowalik-osborne", 11, 3.075056038492e-4, of(".25 .39 .415 .39"), FixedSize::kowalik),
        new MghFunction(
            "brown-dennis", 20, 85822.20162636, of("25 5 -5 -1"), FixedSize::brownDennis),
        new MghFunction(
            "osborne-1", 33, 5.464894697483e-5, of(".5 1.5 -1 .01 .02"), FixedSize::osborne1),
        new MghFunction("biggs-exp6", 13, 0, of("1 2 1 1 1 1"), FixedSize::biggs),
        new MghFunction(
            "osborne-2",
            65,
            4.013773629355e-2,
            of("1.3 .65 .65 .7 .6 3 5 7 2 4.5 5.5"),
            FixedSize::osborne2));
  }

  private static double freudensteinRoth(int i, double[] x, double[] row) {
    double y = x[1];
    return i == 1
        ? with(-13 + x[0] + ((5 - y) * y - 2) * y, row, 1, (10 - 3 * y) * y - 2)
        : with(-29 + x[0] + ((y + 1) * y - 14) * y, row, 1, (3 * y + 2) * y - 14);
  }

  private static double powellBadlyScaled(int i, double[] x, double[] row) {
    return i == 1
        ? with(1e4 * x[0] * x[1] - 1, row, 1e4 * x[1], 1e4 * x[0])
        : with(exp(-x[0]) + exp(-x[1]) - 1.0001, row, -exp(-x[0]), -exp(-x[1]));
  }

  private static double brownBadlyScaled(int i, double[] x, double[] row) {
    return switch (i) {
      case 1 -> with(x[0] - 1e6, row, 1, 0);
      case 2 -> with(x[1] - 2e-6, row, 0, 1);
      default -> with(x[0] * x[1] - 2, row, x[1], x[0]);
    };
  }

  private static double beale(int i, double[] x, double[] row) {
    double gap = 1 - pow(x[1], i);
    return with(BEALE[i - 1] - x[0] * gap, row, -gap, i * x[0] * pow(x[1], i - 1));
  }

  private static double jennrich(int i, double[] x, double[] row) {
    double a = exp(i * x[0]);
    double b = exp(i * x[1]);
    return with(2 + 2 * i - (a + b), row, -i * a, -i * b);
  }

  private static double helicalValley(int i, double[] x, double[] row) {
    double radius = StrictMath.hypot(x[0], x[1]);
    double turns = StrictMath.atan(x[1] / x[0]) / (2 * Math.PI) + (x[0] < 0 ? 0.5 : 0);
    double rate = 100 / (2 * Math.PI * radius * radius);
    return switch (i) {
      case 1 -> with(10 * (x[2] - 10 * turns), row, rate * x[1], -rate * x[0], 10);
      case 2 -> with(10 * (radius - 1), row, 10 * x[0] / radius, 10 * x[1] / radius);
      default -> with(x[2], row, 0, 0, 1);
    };
  }

  private static double bard(int i, double[] x, double[] row) {
    double v = 16 - i;
    double w = Math.min(i, v);
    double below = v * x[1] + w * x[2];
    double rate = i / (below * below);
    return with(BARD[i - 1] - (x[0] + i / below), row, -1, rate * v, rate * w);
  }

  private static double gaussian(int i, double[] x, double[] row) {
    double d = (8 - i) / 2.0 - x[2];
    double e = exp(-x[1] * d * d / 2);
    double height = x[0] * e;
    return with(height - GAUSSIAN[Math.abs(8 - i)], row, e, -height * d * d / 2, height * x[1] * d);
  }

  private static double meyer(int i, double[] x, double[] row) {
    double below = 45 + 5 * i + x[2];
    double e = exp(x[1] / below);
    double rate = x[0] * e / below;
    return with(x[0] * e - MEYER[i - 1], row, e, rate, -rate * x[1] / below);
  }

  private static double gulf(int i, double[] x, double[] row) {
    double t = i / 100.0;
    double d = 25 + pow(-50 * StrictMath.log(t), 2.0 / 3) - x[1];
    double u = pow(Math.abs(d), x[2]) / x[0];
    double e = exp(-u);
    return with(e - t, row, e * u / x[0], e * u * x[2] / d, -e * u * StrictMath.log(Math.abs(d)));
  }

  private static double box(int i, double[] x, double[] row) {
    double t = i / 10.0;
    double a = exp(-t * x[0]);
    double b = exp(-t * x[1]);
    double c = exp(-t) - exp(-10 * t);
    return with(a - b - x[2] * c, row, -t * a, t * b, -c);
  }

  private static double wood(int i, double[] x, double[] row) {
    return switch (i) {
      case 1 -> with(10 * (x[1] - x[0] * x[0]), row, -20 * x[0], 10);
      case 2 -> with(1 - x[0], row, -1);
      case 3 -> with(sqrt(90) * (x[3] - x[2] * x[2]), row, 0, 0, -2 * sqrt(90) * x[2], sqrt(90));
      case 4 -> with(1 - x[2], row, 0, 0, -1);
      case 5 -> with(sqrt(10) * (x[1] + x[3] - 2), row, 0, sqrt(10), 0, sqrt(10));
      default -> with(sqrt(0.1) * (x[1] - x[3]), row, 0, sqrt(0.1), 0, -sqrt(0.1));
    };
  }

  private static double kowalik(int i, double[] x, double[] row) {
    double u = KOWALIK_U[i - 1];
    double below = u * u + u * x[2] + x[3];
    double ratio = (u * u + u * x[1]) / below;
    double rate = x[0] * ratio / below;
    return with(KOWALIK_Y[i - 1] - x[0] * ratio, row, -ratio, -x[0] * u / below, rate * u, rate);
  }

  private static double brownDennis(int i, double[] x, double[] row) {
    double t = i / 5.0;
    double sine = StrictMath.sin(t);
    double a = x[0] + t * x[1] - exp(t);
    double b = x[2] + sine * x[3] - StrictMath.cos(t);
    return with(a * a + b * b, row, 2 * a, 2 * a * t, 2 * b, 2 * b * sine);
  }

  private static double osborne1(int i, double[] x, double[] row) {
    double t = 10 * (i - 1);
    double a = exp(-t * x[3]);
    double b = exp(-t * x[4]);
    double model = x[0] + x[1] * a + x[2] * b;
    return with(OSBORNE_1[i - 1] - model, row, -1, -a, -b, t * x[1] * a, t * x[2] * b);
  }

  private static double biggs(int i, double[] x, double[] row) {
    double t = i / 10.0;
    double a = exp(-t * x[0]);
    double b = exp(-t * x[1]);
    double c = exp(-t * x[4]);
    double miss = x[2] * a - x[3] * b + x[5] * c - (exp(-t) - 5 * exp(-10 * t) + 3 * exp(-4 * t));
    return with(miss, row, -t * x[2] * a, t * x[3] * b, a, -b, -t * x[5] * c, c);
  }

  private static double osborne2(int i, double[] x, double[] row) {
    double t = (i - 1) / 10.0;
    row[0] = -exp(-t * x[4]);
    row[4] = -t * x[0] * row[0];
    double miss = OSBORNE_2[i - 1] + x[0] * row[0];
    for (int k = 1; k <= 3; k++) {
      double d = t - x[k + 7];
      row[k] = -exp(-d * d * x[k + 4]);
      double peak = -x[k] * row[k];
      row[k + 4] = peak * d * d;
      row[k + 7] = -2 * peak * d * x[k + 4];
      miss -= peak;
    }
    return miss;
  }

  /** Writes the row's first slopes, and returns the residual. */
  private static double with(double residual, double[] row, double... slopes) {
    System.arraycopy(slopes, 0, row, 0, slopes.length);
    return residual;
  }

  private static double[] of(String numbers) {
    return Arrays.stream(numbers.strip().split("\\s+")).mapToDouble(Double::parseDouble).toArray();
  }
}
