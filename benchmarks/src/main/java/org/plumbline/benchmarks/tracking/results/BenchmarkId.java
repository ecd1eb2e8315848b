package org.plumbline.benchmarks.tracking.results;

import java.util.Collections;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.plumbline.benchmarks.io.Excerpts;

/**
 * What makes two results the same benchmark.
 *
 * @param name as the harness prints it; JMH's text table shortens the package
 * @param params the parameters' values, sorted by name
 * @param threads the number of threads, or {@link #UNKNOWN_THREADS}
 */
public record BenchmarkId(String name, Map<String, String> params, Mode mode, int threads) {
  /** The thread count of a result from JMH's text table, which leaves it out. */
  public static final int UNKNOWN_THREADS = 0;

  /** The parameter that holds a Go benchmark's package. */
  public static final String PACKAGE = "pkg";

  private static final Pattern QUALIFIED = Pattern.compile("[\\p{L}\\p{N}_$.]++");

  /** Copies the parameters. */
  public BenchmarkId {
    params = params.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(params));
  }

  /** Returns a benchmark that is timed, and known by its name alone. */
  public static BenchmarkId of(String name) {
    return new BenchmarkId(name, Map.of(), Mode.AVERAGE_TIME, 1);
  }

  /** Compiles a user's pattern for {@link #matches}. {@code source} names it in a message. */
  public static Pattern pattern(String source, String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          source
              + " "
              + Excerpts.quote(regex)
              + " is not a regular expression: "
              + e.getDescription(),
          e);
    }
  }

  /** Returns the class and the method, without the package; any other kind of name stays. */
  public String shortName() {
    return QUALIFIED.matcher(name).matches()
        ? name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1)
        : name;
  }

  /** Returns the parameters as {@code a=1, b=2}, or an empty string. */
  public String paramsText() {
    StringJoiner text = new StringJoiner(", ");
    params.forEach((key, value) -> text.add(key + "=" + value));
    return text.toString();
  }

  /** Returns the full name, followed by any parameters in brackets. */
  public String label() {
    return params.isEmpty() ? name : name + " (" + paramsText() + ")";
  }

  /** Tells whether a user's pattern is found in the name, or in the name with its parameters. */
  public boolean matches(Pattern pattern) {
    return pattern.matcher(name).find() || pattern.matcher(label()).find();
  }

  /** Returns this benchmark under another name. */
  public BenchmarkId withName(String newName) {
    return new BenchmarkId(newName, params, mode, threads);
  }
}
