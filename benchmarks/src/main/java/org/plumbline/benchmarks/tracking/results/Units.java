package org.plumbline.benchmarks.tracking.results;

import java.util.Map;

/** JMH's units of time per operation and of operations per time. */
final class Units {
  private static final String RATE = "ops/";

  // The longer spellings are those of JMH before 1.0.
  private static final Map<String, Double> NANOSECONDS =
      Map.ofEntries(
          Map.entry("ns", 1.0),
          Map.entry("nsec", 1.0),
          Map.entry("us", 1e3),
          Map.entry("usec", 1e3),
          Map.entry("ms", 1e6),
          Map.entry("msec", 1e6),
          Map.entry("s", 1e9),
          Map.entry("sec", 1e9),
          Map.entry("min", 6e10),
          Map.entry("hr", 3.6e12),
          Map.entry("day", 8.64e13));

  private Units() {}

  /** Returns what a score in {@code from} is multiplied by to be in {@code to}. */
  static double factor(String from, String to) {
    if (isRate(from) != isRate(to)) {
      throw new IllegalArgumentException("a score in " + from + " cannot be given in " + to);
    }
    return isRate(from) ? nanoseconds(to) / nanoseconds(from) : nanoseconds(from) / nanoseconds(to);
  }

  /** Refuses a unit that the mode does not produce, since the direction would be a guess. */
  static void check(Mode mode, String unit) {
    nanoseconds(unit);
    if (isRate(unit) != mode.higherIsBetter()) {
      throw new IllegalArgumentException(
          "the unit " + unit + " does not fit the mode " + mode.label());
    }
  }

  private static boolean isRate(String unit) {
    return unit.startsWith(RATE);
  }

  private static double nanoseconds(String unit) {
    String time = unit;
    if (isRate(unit)) {
      time = unit.substring(RATE.length());
    } else if (unit.endsWith("/op")) {
      time = unit.substring(0, unit.length() - "/op".length());
    }
    Double length = NANOSECONDS.get(time);
    if (length == null) {
      throw new IllegalArgumentException(
          "the unit \"" + unit + "\" is not one of JMH's, such as ns/op or ops/s");
    }
    return length;
  }
}
