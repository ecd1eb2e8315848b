package org.plumbline.benchmarks.tracking.results;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JMH's text tables, alone or within a log whose lines may start with "[info]". */
final class JmhText {
  private static final int LONGEST_ROW = 4096;
  private static final Pattern HEADER =
      Pattern.compile("\\bBenchmark(\\s[^:]*?|)\\sMode\\s.*\\sUnits\\b");
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[mKJ]");
  private static final Pattern PARAM = Pattern.compile("\\(([^()\\s]+)\\)");
  private static final Pattern NAME = Pattern.compile("[\\w$]++\\.[\\w$.:·]*+(\\s.*)?");
  private static final Pattern MODE = Pattern.compile("\\s(thrpt|avgt|sample|ss)(?=\\s|$)");

  /** After the mode: the count if above 1, the score, any error, and the unit. */
  private static final Pattern NUMBERS =
      Pattern.compile(
          "\\s++(?:\\d++\\s++)?(≈\\s++\\S++|\\S++)"
              + "(?:\\s++±?\\s*+(?:[\\d.,]++|NaN))?\\s++([^\\d\\s±]\\S*+)\\s*+");

  private JmhText() {}

  static boolean hasHeader(String text) {
    return lines(text).stream()
        .anyMatch(line -> line.length() <= LONGEST_ROW && HEADER.matcher(line).find());
  }

  static List<BenchmarkResult> parse(String source, String text) {
    SummaryRows rows = new SummaryRows();
    List<String> lines = lines(text);
    String header = "";
    int margin = 0;
    boolean found = false;
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index);
      if (line.length() > LONGEST_ROW) {
        continue;
      }
      Matcher start = HEADER.matcher(line);
      if (start.find()) {
        header = line.substring(start.start());
        margin = line.substring(0, start.start()).stripTrailing().length();
        found = true;
      } else if (line.startsWith("# ", margin) || line.startsWith(" # ", margin)) {
        // The log of another run begins.
        header = "";
      } else if (!header.isEmpty() && line.length() > margin) {
        try {
          add(rows, header, line.substring(margin).strip(), index == lines.size() - 1);
        } catch (IllegalArgumentException e) {
          throw new IllegalArgumentException(
              source + ", line " + (index + 1) + ": " + e.getMessage(), e);
        }
      }
    }
    if (!found) {
      throw new IllegalArgumentException(
          source
              + " is not a JMH result: it is not JSON, and has no table whose columns are"
              + " Benchmark, Mode, Score and Units, in that order. If it is JMH's log, it is"
              + " truncated");
    }
    return rows.results();
  }

  private static List<String> lines(String text) {
    return COLOUR.matcher(text).replaceAll("").replace('\u00A0', ' ').lines().toList();
  }

  private static void add(SummaryRows rows, String header, String row, boolean last) {
    // The last match, since a parameter's value may be a mode's name too.
    MatchResult mode = MODE.matcher(row).results().reduce((a, b) -> b).orElse(null);
    boolean named = NAME.matcher(row).matches();
    if (mode == null) {
      if (last && named) {
        throw new IllegalArgumentException("the last row has no score; is the file truncated?");
      }
      return;
    }
    Matcher numbers = NUMBERS.matcher(row.substring(mode.end()));
    if (!numbers.matches()) {
      if (!named) {
        // A later line of the log, which happens to hold a mode's name.
        return;
      }
      throw new IllegalArgumentException(
          "the row does not end in a score and a unit; is the file truncated? If its ± is garbled, let JMH write the file: -rf json");
    }
    String front = row.substring(0, mode.start());
    String name = front.split("\\s", 2)[0];
    BenchmarkId id =
        new BenchmarkId(
            name, params(header, front, name), Mode.of(mode.group(1)), BenchmarkId.UNKNOWN_THREADS);
    rows.add(id, numbers.group(1), numbers.group(2));
  }

  /** Splits at spaces, or, when a value is empty or holds one, where the header's titles end. */
  private static Map<String, String> params(String header, String front, String name) {
    List<MatchResult> titles = PARAM.matcher(header).results().toList();
    String[] words = front.split("\\s+");
    Map<String, String> params = new HashMap<>();
    int from = name.length();
    for (int k = 0; k < titles.size(); k++) {
      String value;
      if (words.length == titles.size() + 1) {
        value = words[k + 1];
      } else {
        int to = titles.get(k).end();
        if (to < from || to > front.length() || (to < front.length() && front.charAt(to) != ' ')) {
          throw new IllegalArgumentException("the parameters do not line up with the header");
        }
        value = front.substring(from, to).strip();
        from = to;
      }
      if (!value.equals("N/A")) {
        params.put(titles.get(k).group(1), value);
      }
    }
    return params;
  }
}
