package org.plumbline.reports.check;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.apache.commons.io.IOUtils;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.io.TextFiles;

/**
 * Reads a point: one row or one column of numbers, with or without a header, or an array in
 * brackets over any number of lines. A table is refused, since it could as well be a column with
 * decimal commas, or one beside an index.
 */
public final class PointText {
  static final int MOST_COORDINATES = 1_000_000;
  static final int MOST_CHARACTERS = 64 << 20;

  private static final Pattern ARRAY_START = Pattern.compile("(\\{\\s*+\"x\"\\s*+:\\s*+)?[\\[(]");
  private static final Pattern FIELD = Pattern.compile("[^\\h,;]++");
  private static final Pattern NUMBER =
      Pattern.compile("(\"?)([-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)\\1");
  private static final Pattern NAME =
      Pattern.compile("(?i)\"?(?!(nan?|inf|infinity|null)\\b)[\\p{L}_][\\p{L}\\d_]*+\"?");
  private static final Pattern TIGHT_COMMA = Pattern.compile("\\d,\\d");
  private static final Pattern OTHER_SEPARATOR = Pattern.compile(";|[^,\\h]\\h++[^,\\h]");
  private static final Pattern EMPTY_FIELD = Pattern.compile("(^|[,;])\\h*+[,;]");

  /** The space tells a comment from a spreadsheet's #N/A. */
  private static final Pattern COMMENT = Pattern.compile("#(\\h|$)");

  private final String source;
  private final DoubleStream.Builder coordinates = DoubleStream.builder();
  private int count;
  private int lineNumber;

  private PointText(String source) {
    this.source = source;
  }

  static double[] read(Path file) throws IOException {
    try (Reader in = TextFiles.open(file)) {
      StringWriter text = new StringWriter();
      if (IOUtils.copyLarge(in, text, 0, MOST_CHARACTERS + 1L) > MOST_CHARACTERS) {
        throw new IllegalArgumentException(file + ": over " + (MOST_CHARACTERS >> 20) + " MB");
      }
      return parse(file.toString(), text.toString());
    }
  }

  /** Reads the text; {@code source} opens every message about it. */
  public static double[] parse(String source, String text) {
    String plain = text.replace('\u2212', '-').stripTrailing();
    return new PointText(source).coordinates(plain);
  }

  private double[] coordinates(String text) {
    Matcher start = ARRAY_START.matcher(text);
    boolean array =
        start.region(text.length() - text.stripLeading().length(), text.length()).lookingAt();
    lineNumber = array ? (int) text.substring(0, start.end()).lines().count() - 1 : 0;
    Iterator<String> lines = (array ? inside(text, start) : text).lines().iterator();
    int rows = 0;
    boolean headed = array;
    int columns = 1;
    while (lines.hasNext()) {
      lineNumber++;
      String line = content(lines.next());
      if (line.isEmpty()) {
        continue;
      }
      if (!headed
          && FIELD.matcher(line).results().allMatch(f -> NAME.matcher(f.group()).matches())) {
        headed = true;
        columns = line.split("[,;\\t]", -1).length;
        continue;
      }
      headed = true;
      readRow(line);
      if (columns > 1 && rows == 0 && count != columns) {
        throw refusal("the header has " + columns + " names, but the row has " + count);
      }
      if (!array && ++rows > 1 && count > rows) {
        throw refusal(
            "a point is one row or one column, but this has several of each. Write decimals"
                + " with a point, and leave out any index");
      }
    }
    if (count == 0) {
      throw new IllegalArgumentException(source + ": no numbers, as in 1.5,-2,3e-4");
    }
    return coordinates.build().toArray();
  }

  /** Returns what stands between an array's brackets. */
  private String inside(String text, Matcher start) {
    String rest = text.substring(start.end());
    if (start.group(1) != null) {
      rest = before("}", rest).stripTrailing();
    }
    return before(start.group().endsWith("[") ? "]" : ")", rest);
  }

  private String before(String closing, String text) {
    if (!text.endsWith(closing)) {
      throw new IllegalArgumentException(source + ": the array must end with " + closing);
    }
    return text.substring(0, text.length() - 1);
  }

  /** Returns a line without its comment, and without the separators that pad its end. */
  private static String content(String line) {
    Matcher comment = COMMENT.matcher(line);
    int end = comment.find() ? comment.start() : line.length();
    while (end > 0 && ",; \t\u00A0".indexOf(line.charAt(end - 1)) >= 0) {
      end--;
    }
    return line.substring(0, end).strip();
  }

  private void readRow(String line) {
    if (TIGHT_COMMA.matcher(line).find()
        && (line.indexOf(';') >= 0 || OTHER_SEPARATOR.matcher(line).find())) {
      throw refusal(
          "commas stand beside another separator. Use one of them, and write decimals with a"
              + " point");
    }
    if (EMPTY_FIELD.matcher(line).find()) {
      throw refusal("a number is missing before a comma or a semicolon");
    }
    Matcher field = FIELD.matcher(line);
    while (field.find()) {
      Matcher number = NUMBER.matcher(field.group());
      double value = number.matches() ? Double.parseDouble(number.group(2)) : Double.NaN;
      if (!Double.isFinite(value)) {
        throw refusal(
            Excerpts.quote(field.group()) + " is not a finite number such as 1.5 or -3e-4");
      }
      if (++count > MOST_COORDINATES) {
        throw refusal("a point has at most " + MOST_COORDINATES + " coordinates");
      }
      coordinates.add(value);
    }
  }

  private IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException(source + ", line " + lineNumber + ": " + cause);
  }
}
