package org.plumbline.reports.render.chart;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.plumbline.reports.render.chart.Scale.Tick;

/** Round values along an axis, with labels that are the same in every locale. */
final class Ticks {
  private static final int MOST = 8;

  /** The characters that fit along the horizontal axis, with two between labels. */
  private static final int ROOM = 58;

  private Ticks() {}

  /** Returns multiples of 1, 2 or 5 times a power of ten; for whole numbers, of at least 1. */
  static List<Tick> linear(double low, double high, boolean whole) {
    return multiples(low, high, whole && high - low >= 1, position -> position);
  }

  /** Returns ticks between two decimal logarithms. */
  static List<Tick> logarithmic(double low, double high) {
    double decades = high - low;
    if (decades < 0.9 && Math.abs(low) < 300) {
      return multiples(Math.pow(10, low), Math.pow(10, high), false, Math::log10);
    }
    int[] digits =
        decades < 2.3 ? new int[] {1, 2, 5} : decades < 3.3 ? new int[] {1, 3} : new int[] {1};
    int stride = (int) Math.ceil(decades / (MOST - 1));
    List<BigDecimal> values = new ArrayList<>();
    List<Double> positions = new ArrayList<>();
    for (int power = (int) Math.floor(low); power <= high; power++) {
      for (int digit : digits) {
        double position = power + Math.log10(digit);
        if (power % stride == 0 && position >= low && position <= high) {
          values.add(BigDecimal.valueOf(digit, -power));
          positions.add(position);
        }
      }
    }
    boolean plain = values.stream().allMatch(Ticks::isModerate);
    List<Tick> ticks = new ArrayList<>();
    for (int k = 0; k < values.size(); k++) {
      ticks.add(new Tick(positions.get(k), label(values.get(k), plain)));
    }
    return ticks;
  }

  private static List<Tick> multiples(
      double low, double high, boolean whole, DoubleUnaryOperator place) {
    int first = (int) Math.floor(Math.log10((high - low) / MOST));
    boolean plain = isModerate(BigDecimal.valueOf(Math.max(Math.abs(low), Math.abs(high))));
    double length = place.applyAsDouble(high) - place.applyAsDouble(low);
    for (int power = whole ? Math.max(0, first) : first; ; power++) {
      for (int digit : new int[] {1, 2, 5}) {
        BigDecimal step = BigDecimal.valueOf(digit, -power);
        BigDecimal value =
            BigDecimal.valueOf(low).divide(step, 0, RoundingMode.CEILING).multiply(step);
        List<Tick> ticks = new ArrayList<>();
        for (; value.doubleValue() <= high && ticks.size() <= MOST; value = value.add(step)) {
          ticks.add(new Tick(place.applyAsDouble(value.doubleValue()), label(value, plain)));
        }
        if (ticks.size() <= MOST && standApart(ticks, length)) {
          return ticks;
        }
      }
    }
  }

  private static boolean standApart(List<Tick> ticks, double length) {
    return IntStream.range(1, ticks.size())
        .allMatch(
            k ->
                (ticks.get(k).position() - ticks.get(k - 1).position()) / length * ROOM
                    >= ticks.get(k).label().length() + 2);
  }

  private static boolean isModerate(BigDecimal value) {
    return exponent(value) >= -3 && exponent(value) <= 5;
  }

  private static String label(BigDecimal value, boolean plain) {
    if (value.signum() == 0) {
      return "0";
    }
    int exponent = exponent(value);
    return plain || exponent == 0
        ? value.toPlainString()
        : value.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
  }

  private static int exponent(BigDecimal value) {
    return value.precision() - value.scale() - 1;
  }
}
