package org.plumbline.benchmarks.tracking.results;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A score as JMH prints it: with the locale's decimal mark, never with grouped digits.
 *
 * @param rounding how far the logarithm of the value may be off
 */
record PrintedScore(double value, double rounding) {
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d{1,40}([.,]\\d{0,40})?|[.,]\\d{1,40})([eE][-+]?\\d{1,3})?");
  private static final String SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
  private static final Pattern POWER = Pattern.compile("≈\\s*10⁻([" + SUPERSCRIPTS + "]{1,3})");
  private static final Pattern ZERO = Pattern.compile("≈\\s*0");

  static PrintedScore parse(String printed) {
    String text = printed.strip();
    if (DECIMAL.matcher(text).matches()) {
      BigDecimal number = new BigDecimal(text.replace(',', '.'));
      double value = number.doubleValue();
      return new PrintedScore(
          value, value > 0 ? -Math.log1p(-0.5 / number.unscaledValue().doubleValue()) : 0);
    }
    Matcher power = POWER.matcher(text);
    if (power.matches()) {
      int exponent =
          power.group(1).chars().map(SUPERSCRIPTS::indexOf).reduce(0, (a, b) -> 10 * a + b);
      return new PrintedScore(Double.parseDouble("1e-" + exponent), Math.log(10) / 2);
    }
    if (ZERO.matcher(text).matches()) {
      return new PrintedScore(0, 0);
    }

    return switch (text) {
      case "NaN" -> new PrintedScore(Double.NaN, 0);
      case "+INF", "Infinity", "∞" -> new PrintedScore(Double.POSITIVE_INFINITY, 0);
      case "-INF", "-Infinity", "-∞" -> new PrintedScore(Double.NEGATIVE_INFINITY, 0);
      default ->
          throw new IllegalArgumentException(
              "the score \""
                  + text.substring(0, Math.min(40, text.length()))
                  + "\" is not a number");
    };
  }

  Measurement in(String unit) {
    return new Measurement(value, unit, List.of(), rounding);
  }
}
