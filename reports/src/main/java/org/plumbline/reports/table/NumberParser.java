package org.plumbline.reports.table;

import static java.lang.Double.NaN;
import static org.plumbline.benchmarks.io.Excerpts.quote;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.train.Variable;
import org.plumbline.reports.table.TableFormat.DecimalMark;
import org.plumbline.reports.table.TableFormat.Separator;

/** Reads the numbers of one file, which has one decimal mark throughout. */
final class NumberParser {
  private static final String SPACING = " \u00a0\u202f'’";
  private static final Pattern WITH_POINT = grammar("\\.", ",", "\\.?");
  private static final Pattern WITH_COMMA = grammar(",", "\\.", "");
  private static final int LONGEST = 400;
  private static final int VOTES = 200;

  private final Separator separator;
  final List<String> codes;
  private final double[] codeValues;
  private boolean settled;
  boolean comma;

  /** Takes the given mark, or else the one that most of the first telling numbers need. */
  NumberParser(
      @Nullable DecimalMark given, List<String> codes, Separator separator, Stream<Row> sample) {
    this.separator = separator;
    this.codes = codes;
    codeValues =
        codes.stream().mapToDouble(c -> NumberUtils.toDouble(c.replace(',', '.'), NaN)).toArray();
    List<String> telling =
        sample
            .flatMap(row -> row.cells().stream())
            .filter(cell -> fits(cell, false) != fits(cell, true))
            .limit(VOTES)
            .toList();
    boolean commas = 2 * telling.stream().filter(cell -> fits(cell, true)).count() > telling.size();
    settled = given != null || !telling.isEmpty();
    comma = given == null ? commas : given == DecimalMark.COMMA;
  }

  private static Pattern grammar(String decimal, String thousands, String end) {
    String whole = "(?:\\d+|[1-9]\\d{0,2}(?:[" + thousands + SPACING + "]\\d{3})+)";
    return Pattern.compile(
        "[-+−]?(?:" + whole + "?" + decimal + "\\d+|" + whole + end + ")(?:[eE][-+−]?\\d+)?");
  }

  /** Returns whether the cell is a number under either decimal mark. */
  static boolean isNumber(String cell) {
    return fits(cell, false) || fits(cell, true);
  }

  private static boolean fits(String cell, boolean comma) {
    Pattern grammar = comma ? WITH_COMMA : WITH_POINT;
    return isPlain(cell, comma) || (cell.length() <= LONGEST && grammar.matcher(cell).matches());
  }

  /** Recognizes the usual cell, digits with one mark among them, far sooner than the grammar. */
  private static boolean isPlain(String cell, boolean comma) {
    int marks = 0;
    boolean endsInDigit = false;
    for (int i = cell.startsWith("-") ? 1 : 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      endsInDigit = c >= '0' && c <= '9';
      if (!endsInDigit && (c != (comma ? ',' : '.') || ++marks > 1)) {
        return false;
      }
    }
    return endsInDigit;
  }

  /** Returns the cell's value, or NaN if it is missing, too large, no number or could be two. */
  double parse(String cell) {
    double value = value(cell);
    boolean usable = Math.abs(value) <= Variable.MAX_MAGNITUDE;
    return usable && !ArrayUtils.contains(codeValues, value) ? value : NaN;
  }

  /** Returns whether {@code --missing} names the cell, by its text or by its value. */
  boolean isCode(String cell) {
    return codes.contains(cell)
        || (isNumber(cell) && !isAmbiguous(cell) && ArrayUtils.contains(codeValues, value(cell)));
  }

  boolean isMissing(String cell) {
    return Cells.MISSING_NUMBER.matcher(cell).matches() || isCode(cell);
  }

  boolean isAmbiguous(String cell) {
    return isNumber(cell) && Double.isNaN(value(cell));
  }

  private double value(String cell) {
    if (!settled && StringUtils.containsAny(cell, '.', ',')) {
      boolean point = fits(cell, false);
      // Semicolons come from the countries where 1.234 is a thousand and more.
      boolean usual = point && cell.contains(".") && separator != Separator.SEMICOLON;
      if (point == fits(cell, true) && !usual) {
        return NaN;
      }
      settled = true;
      comma = !point;
    }
    if (isPlain(cell, comma)) {
      return Double.parseDouble(cell.replace(',', '.'));
    }
    String digits = StringUtils.replaceChars(cell, SPACING + (comma ? '.' : ','), "");
    return fits(cell, comma) ? Double.parseDouble(digits.replace(',', '.').replace('−', '-')) : NaN;
  }

  /** Says why {@link #parse} refused a cell that is not missing, and what to do. */
  String doubt(String cell) {
    if (!isAmbiguous(cell)) {
      String cause = isNumber(cell) ? " is beyond the limit of ±1e100" : " is not a number";
      return quote(cell) + cause + "; mend the cell, or give it to --missing";
    }
    return quote(cell)
        + (!settled
            ? " could have a decimal mark or a thousands separator"
            : " does not fit the decimal " + (comma ? "comma" : "point") + " in use")
        + "; settle it with --decimal point or --decimal comma";
  }
}
