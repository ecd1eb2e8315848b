package org.plumbline.reports.table;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Tells identifiers from measurements by a column's name and its set of values, never by their
 * order. Numbers that are handed out repeat less than chance allows; so does a measurement that is
 * stepped through, and only its name can show that it is one.
 */
final class Identifiers {
  private static final Pattern ID = Pattern.compile("id .*|(.* )?(id|uu?id|guid|identifier)");
  private static final Pattern LABEL =
      Pattern.compile(
          "(row|unnamed) \\d*|.*(#|id|idx|index|no|nr|num|number|nummer|key|code|row|serial)"
              + "|(.* )?(case|obs|record|run|sample|subject|trial)");

  /** These words outweigh a bracket or a quantity, as in "Case No. (anon)" or "order_date_key". */
  private static final Pattern NUMBERED = Pattern.compile("(.* )?(#|id|no|nr|key)( ?[(\\[].*)?");

  private static final Pattern MEASURE =
      Pattern.compile(
          ".*[(\\[°%].*|[a-z]|(.* )?(age|angle|count|cycle|date|day|depth|distance|dose|duration"
              + "|epoch|freq(uency)?|height|hour|length|level|load|mass|minute|month|pressure|price"
              + "|reynolds|rpm|second|size|speed|step|temp(erature)?|time|volt(age)?|volume|week"
              + "|weight|wavelength|width|year)s?( .*)?"
              + "|.* ([kcmnu]?(m|g|s|l|v|a|w|hz|pa)|[cfhk]|deg|min|pct|ppm|sec)");

  private Identifiers() {}

  /** Returns whether the name alone says so, as "customerId" does. */
  static boolean isNamedSo(String name) {
    return ID.matcher(words(name)).matches();
  }

  /**
   * Returns whether these numbers only tell the rows apart.
   *
   * @param name empty if the header leaves it blank
   */
  static boolean numberTheRows(String name, double[] values) {
    double[] different = WildValues.different(values);
    if (different.length < 3
        || Arrays.stream(different).anyMatch(value -> value != Math.rint(value))
        || (MEASURE.matcher(words(name)).matches() && !NUMBERED.matcher(words(name)).matches())) {
      return false;
    }
    int repeats = values.length - different.length;
    if (isLabel(name)) {
      return 10 * repeats <= values.length;
    }
    // The birthday problem: n draws from R values give about R (1 - exp(-n / R)) different ones.
    double range = different[different.length - 1] - different[0] + 1;
    double expectedRepeats = values.length + range * Math.expm1(-values.length / range);
    return 4 * repeats + 5 < expectedRepeats
        && IntStream.range(1, different.length).anyMatch(i -> different[i] == different[i - 1] + 1);
  }

  /** Returns whether it is a name that is given to row numbers, as "row" and none at all are. */
  static boolean isLabel(String name) {
    String words = words(name);
    return name.isEmpty() || LABEL.matcher(words).matches() || NUMBERED.matcher(words).matches();
  }

  /**
   * Returns whether a target of many values follows x, in any shape: its correlation between
   * neighbours in x is three standard errors above zero (von Neumann's ratio).
   */
  static boolean follows(double[] x, double[] y) {
    double[] along =
        IntStream.range(0, x.length)
            .filter(r -> !Double.isNaN(x[r] + y[r]))
            .boxed()
            .sorted(Comparator.<Integer>comparingDouble(r -> x[r]).thenComparingDouble(r -> y[r]))
            .mapToDouble(r -> y[r])
            .toArray();
    int n = along.length;
    double steps =
        IntStream.range(1, n).mapToDouble(i -> Math.pow(along[i] - along[i - 1], 2)).sum();
    return WildValues.different(along).length > TargetWarnings.MOST_CLASSES
        && 1 - steps / (2 * (n - 1) * StatUtils.variance(along)) > 3 / Math.sqrt(n);
  }

  /** Returns whether they are the whole numbers from 0 or 1 up, each once. */
  static boolean countTheRows(double[] values) {
    double[] different = WildValues.different(values);
    return different.length == values.length
        && (different[0] == 0 || different[0] == 1)
        && IntStream.range(0, values.length).allMatch(i -> different[i] == different[0] + i);
  }

  /** Spells PassengerId, PASSENGER_ID and passenger.id as "passenger id". */
  private static String words(String name) {
    return name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[-_.:\\s]+", " ")
        .strip()
        .toLowerCase(Locale.ROOT);
  }
}
