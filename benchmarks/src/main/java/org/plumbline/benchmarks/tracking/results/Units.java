package org.plumbline.benchmarks.tracking.results;

import java.util.Map;
import java.util.regex.Pattern;
import org.plumbline.benchmarks.io.Excerpts;

/** Units of time per operation and of operations per time. Any other unit is only its name. */
public final class Units {
  private static final String RATE = "ops/";
  private static final Pattern PER_TIME = Pattern.compile("(?i).*(/|per[ _])(s|sec|second)");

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

  /** Tells whether the unit counts something per time, so that more is better. */
  public static boolean isRate(String unit) {
    return unit.startsWith(RATE) || (!unit.endsWith("/op") && PER_TIME.matcher(unit).matches());
  }

  /** Returns the seconds that an operation takes at this score; NaN if the unit holds no time. */
  public static double seconds(double score, String unit) {
    return (isRate(unit) ? 1 / score : score) * nanoseconds(unit) / 1e9;
  }

  /** Tells whether a score in one unit can be given in the other. */
  public static boolean converts(String from, String to) {
    return from.equals(to)
        || (isRate(from) == isRate(to) && !Double.isNaN(nanoseconds(from) + nanoseconds(to)));
  }

  /** Returns what a score in {@code from} is multiplied by to be in {@code to}. */
  static double factor(String from, String to) {
    if (!converts(from, to)) {
      throw new IllegalArgumentException(
          "a score in " + Excerpts.quote(from) + " cannot be given in " + Excerpts.quote(to));
    }
    return isRate(from) ? nanoseconds(to) / nanoseconds(from) : nanoseconds(from) / nanoseconds(to);
  }

  /** Returns the unit, and refuses one that holds no time. */
  static String requireTime(String unit) {
    if (Double.isNaN(nanoseconds(unit))) {
      throw new IllegalArgumentException(
          "the unit " + Excerpts.quote(unit) + " is no unit of time, such as ns/op or ops/s");
    }
    return unit;
  }

  /** Refuses a unit of time that the mode does not produce: the direction would be a guess. */
  static void requireDirection(Mode mode, String unit) {
    if (!Double.isNaN(nanoseconds(unit)) && isRate(unit) != mode.higherIsBetter()) {
      throw new IllegalArgumentException(
          "the unit " + unit + " does not fit the mode " + mode.label());
    }
  }

  private static double nanoseconds(String unit) {
    String time =
        unit.startsWith(RATE)
            ? unit.substring(RATE.length())
            : unit.endsWith("/op") ? unit.substring(0, unit.length() - "/op".length()) : unit;
    return NANOSECONDS.getOrDefault(time, Double.NaN);
  }
}
