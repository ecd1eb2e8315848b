package org.plumbline.reports.table;

import static java.lang.Double.NaN;
import static org.plumbline.benchmarks.io.Excerpts.quote;

import java.util.IntSummaryStatistics;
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

  private final Separator separator;
  final List<String> codes;
  private final double[] codeValues;
  private @Nullable DecimalMark mark;

  /** Takes the given mark, or else the one that most of the sample's numbers need. */
  NumberParser(
      @Nullable DecimalMark given, List<String> codes, Separator separator, Stream<Row> sample) {
    this.separator = separator;
    this.codes = codes;
    codeValues =
        codes.stream().mapToDouble(c -> NumberUtils.toDouble(c.replace(',', '.'), NaN)).toArray();
    IntSummaryStatistics commas =
        sample
            .flatMap(row -> row.cells().stream())
            .filter(cell -> fits(cell, DecimalMark.POINT) != fits(cell, DecimalMark.COMMA))
            .mapToInt(cell -> fits(cell, DecimalMark.POINT) ? 0 : 1)
            .summaryStatistics();
    mark = given;
    if (mark == null && commas.getCount() > 0) {
      mark = commas.getAverage() > 0.5 ? DecimalMark.COMMA : DecimalMark.POINT;
    }
  }

  private static Pattern grammar(String decimal, String thousands, String end) {
    String whole = "(?:\\d+|[1-9]\\d{0,2}(?:[" + thousands + SPACING + "]\\d{3})+)";
    return Pattern.compile(
        "[-+−]?(?:" + whole + "?" + decimal + "\\d+|" + whole + end + ")(?:[eE][-+−]?\\d+)?");
  }

  /** Returns whether the cell is a number under either decimal mark. */
  static boolean isNumber(String cell) {
    return fits(cell, DecimalMark.POINT) || fits(cell, DecimalMark.COMMA);
  }

  private static boolean fits(String cell, DecimalMark mark) {
    if (isPlain(cell, mark)) {
      return true;
    }
    // Digits with the other mark fit only if it could group thousands.
    boolean point = mark == DecimalMark.POINT;
    if (isPlain(cell, point ? DecimalMark.COMMA : DecimalMark.POINT)
        && cell.length() - cell.indexOf(point ? ',' : '.') != 4) {
      return false;
    }
    return cell.length() <= LONGEST && (point ? WITH_POINT : WITH_COMMA).matcher(cell).matches();
  }

  /** Recognizes the usual cell, digits with one mark among them, far sooner than the grammar. */
  private static boolean isPlain(String cell, DecimalMark mark) {
    char decimal = mark == DecimalMark.POINT ? '.' : ',';
    int marks = 0;
    boolean endsInDigit = false;
    for (int i = cell.startsWith("-") ? 1 : 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      endsInDigit = c >= '0' && c <= '9';
      if (!endsInDigit && (c != decimal || ++marks > 1)) {
        return false;
      }
    }
    return endsInDigit;
  }

  boolean usesDecimalComma() {
    return mark == DecimalMark.COMMA;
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
    return Cells.isMissingNumber(cell) || isCode(cell);
  }

  boolean isAmbiguous(String cell) {
    return isNumber(cell) && Double.isNaN(value(cell));
  }

  private double value(String cell) {
    if (mark == null && StringUtils.containsAny(cell, '.', ',')) {
      mark = markShownBy(cell);
      if (mark == null) {
        return NaN;
      }
    }
    DecimalMark used = usesDecimalComma() ? DecimalMark.COMMA : DecimalMark.POINT;
    if (isPlain(cell, used)) {
      return Double.parseDouble(cell.replace(',', '.'));
    }
    if (!fits(cell, used)) {
      return NaN;
    }
    String digits = StringUtils.replaceChars(cell, SPACING + (usesDecimalComma() ? '.' : ','), "");
    return Double.parseDouble(digits.replace(',', '.').replace('−', '-'));
  }

  private @Nullable DecimalMark markShownBy(String cell) {
    boolean point = fits(cell, DecimalMark.POINT);
    if (point != fits(cell, DecimalMark.COMMA)) {
      return point ? DecimalMark.POINT : DecimalMark.COMMA;
    }
    // Semicolons come from the countries where 1.234 is a thousand and more.
    return point && cell.contains(".") && separator != Separator.SEMICOLON
        ? DecimalMark.POINT
        : null;
  }

  /** Says why {@link #parse} refused a cell that is not missing, and what to do. */
  String doubt(String cell) {
    if (!isAmbiguous(cell)) {
      String cause = isNumber(cell) ? " is beyond the limit of ±1e100" : " is not a number";
      return quote(cell) + cause + "; mend the cell, or give it to --missing";
    }
    return quote(cell)
        + (mark == null
            ? " could have a decimal mark or a thousands separator"
            : " does not fit the decimal " + (usesDecimalComma() ? "comma" : "point") + " in use")
        + "; settle it with --decimal point or --decimal comma";
  }
}
