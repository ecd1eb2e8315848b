package org.plumbline.reports.document;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Figures as people read them, in ASCII and in every locale alike. NaN is shown as "n/a". */
public final class Numbers {
  private static final int USUAL_DIGITS = 3;

  private Numbers() {}

  /** Returns three significant digits. */
  public static String significant(double value) {
    return significant(value, USUAL_DIGITS);
  }

  /**
   * Returns so many significant digits: 0.0123, 1.50, 4.56e-7. From 1e-3 to below 1e6 there is no
   * exponent, and whole digits are never rounded away: 12345.6 gives 12346.
   */
  public static String significant(double value, int digits) {
    if (value == 0 || !Double.isFinite(value)) {
      return special(value);
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(digits));
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (exponent < -3 || exponent > 5) {
      return rounded.movePointLeft(exponent).setScale(digits - 1, RoundingMode.HALF_UP)
          + "e"
          + exponent;
    }
    return fixed(value, Math.max(0, digits - 1 - exponent));
  }

  /** Returns a setting as one would type it: at most six digits, as in 0.05, 16 or 1e-11. */
  public static String compact(double value) {
    return significant(value, 6)
        .replaceFirst("(\\.\\d*?)0+(?=e|$)", "$1")
        .replaceFirst("\\.(?=e|$)", "");
  }

  /** Returns so many digits after the point. */
  public static String fixed(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP).toPlainString()
        : special(value);
  }

  /** Returns a whole number in groups: 12,345. */
  public static String count(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  /** Returns a count with a noun whose plural takes an s: "1 fork", "1,200 forks". */
  public static String count(long value, String noun) {
    return count(value) + " " + noun + (value == 1 ? "" : "s");
  }

  /** Returns "1.02 to 1.08", with more than three digits where the ends would look alike. */
  public static String range(double low, double high) {
    int digits = digitsToTellApart(low, high);
    return significant(low, digits) + " to " + significant(high, digits);
  }

  /** Returns an estimate with its interval: "1.05 (1.02 to 1.08)". */
  public static String interval(double value, double low, double high) {
    return significant(value, digitsToTellApart(low, high)) + " (" + range(low, high) + ")";
  }

  /** Returns a share as a percentage: 0.123 gives 12.3%, 0.5 gives 50%, 0.00012 gives 0.012%. */
  public static String percent(double share) {
    double percent = 100 * share;
    if (!Double.isFinite(percent)) {
      return special(percent);
    }
    if (percent > 99.9 && percent < 100) {
      // Nearly all must not read as all.
      return fixed(Math.min(percent, 99.99), 2) + "%";
    }
    boolean tiny = Math.abs(percent) < 1;
    return compact(Double.parseDouble(tiny ? significant(percent, 2) : fixed(percent, 1))) + "%";
  }

  /** Returns a time in the unit that suits it: 12.3 ns, 450 us, 1.50 s, 2 min 5 s, 3 h 20 min. */
  public static String duration(double seconds) {
    if (!Double.isFinite(seconds)) {
      return special(seconds);
    }
    if (seconds >= 59.95) {
      long whole = Math.round(seconds);
      long minutes = Math.round(seconds / 60);
      return whole < 3600
          ? whole / 60 + " min " + whole % 60 + " s"
          : minutes / 60 + " h " + minutes % 60 + " min";
    }
    String[] units = {"s", "ms", "us", "ns"};
    double scaled = seconds;
    int unit = 0;
    while (scaled != 0 && Math.abs(scaled) < 0.9995 && unit < units.length - 1) {
      scaled *= 1000;
      unit++;
    }
    return significant(scaled) + " " + units[unit];
  }

  private static int digitsToTellApart(double low, double high) {
    int digits = USUAL_DIGITS;
    while (low < high
        && digits < 17
        && significant(low, digits).equals(significant(high, digits))) {
      digits++;
    }
    return digits;
  }

  private static String special(double value) {
    if (Double.isNaN(value)) {
      return "n/a";
    }
    return value == 0 ? "0" : value > 0 ? "inf" : "-inf";
  }
}
