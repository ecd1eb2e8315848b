package org.plumbline.reports.table;

import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Tells identifiers from measurements by a column's name and its set of values, never by their
 * order. Numbers that are handed out repeat less than chance allows; so does a measurement that is
 * stepped through, and only its name can show that it is one.
 */
final class Identifiers {
  private static final Pattern ID = Pattern.compile("id .*|(.* )?(id|uu?id|guid)");
  private static final Pattern LABEL =
      Pattern.compile(
          "(row|unnamed) \\d*|.*(#|id|idx|index|no|nr|num|number|nummer|key|code|row|serial)"
              + "|(.* )?(case|obs|record|run|sample|subject|trial)");
  private static final Pattern MEASURE =
      Pattern.compile(
          ".*[(\\[°%].*|[a-z]|(.* )?(age|angle|count|cycle|date|day|depth|distance|dose|duration"
              + "|epoch|freq(uency)?|height|hour|length|level|load|mass|minute|month|pressure|price"
              + "|reynolds|rpm|second|size|speed|step|temp(erature)?|time|volt(age)?|volume|week"
              + "|weight|wavelength|width|year)s?( (?!id$|no$|key$).*)?"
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
        || MEASURE.matcher(words(name)).matches()) {
      return false;
    }
    int repeats = values.length - different.length;
    if (name.isEmpty() || LABEL.matcher(words(name)).matches()) {
      return 10 * repeats <= values.length;
    }
    // The birthday problem: n draws from R values give about R (1 - exp(-n / R)) different ones.
    double range = different[different.length - 1] - different[0] + 1;
    double expectedRepeats = values.length + range * Math.expm1(-values.length / range);
    return 4 * repeats + 5 < expectedRepeats
        && IntStream.range(1, different.length).anyMatch(i -> different[i] == different[i - 1] + 1);
  }

  /** Spells PassengerId, PASSENGER_ID and passenger.id as "passenger id". */
  private static String words(String name) {
    return name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[-_.:\\s]+", " ")
        .strip()
        .toLowerCase(Locale.ROOT);
  }
}
