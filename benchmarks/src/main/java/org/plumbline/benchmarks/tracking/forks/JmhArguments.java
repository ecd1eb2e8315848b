package org.plumbline.benchmarks.tracking.forks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.benchmarks.tracking.results.BenchmarkId;

/**
 * JMH's command line, taken apart just enough to run one fork of one benchmark at a time. The jar's
 * own JMH checks the names and the values.
 */
public record JmhArguments(List<String> patterns, List<JmhOption> options) {
  private static final Set<String> SELECTING = Set.of("e", "p", "bm", "f", "foe");
  private static final Set<String> WRITING = Set.of("rf", "rff", "o");
  private static final Set<String> LISTING = Set.of("h", "l", "lp", "lprof", "lrf");

  /** Such as -f5, -w100ms and -psize=10. */
  private static final Pattern ATTACHED =
      Pattern.compile("(?s)-([fitrw](?=\\d)|p(?!rof=)(?=\\w+=))(.*)");

  private static final Pattern NAMED = Pattern.compile("(?s)--?([^=]*)(?:=(.*))?");

  /** An option, named without its dashes. */
  public record JmhOption(String name, String value) {}

  /** Splits the words into patterns and options. */
  public static JmhArguments parse(List<String> words) {
    List<String> patterns = new ArrayList<>();
    List<JmhOption> options = new ArrayList<>();
    Iterator<String> rest = words.iterator();
    while (rest.hasNext()) {
      String word = rest.next();
      Matcher attached = ATTACHED.matcher(word);
      Matcher named = NAMED.matcher(word);
      if (attached.matches()) {
        options.add(new JmhOption(attached.group(1), attached.group(2)));
      } else if (named.matches()) {
        String name = named.group(1);
        if (WRITING.contains(name) || LISTING.contains(name)) {
          throw new IllegalArgumentException(
              "JMH's option " + word + " cannot be used here; --out keeps the results");
        }
        if (named.group(2) == null && !rest.hasNext()) {
          throw new IllegalArgumentException(word + " is not a known option, or lacks its value");
        }
        options.add(new JmhOption(name, named.group(2) == null ? rest.next() : named.group(2)));
      } else {
        patterns.add(word);
      }
    }
    return new JmhArguments(List.copyOf(patterns), List.copyOf(options));
  }

  /** Returns the value of {@code -f}. */
  public OptionalInt forks() {
    OptionalInt forks = OptionalInt.empty();
    for (JmhOption option : options) {
      if (option.name.equals("f")) {
        if (!option.value.matches("\\d{1,9}")) {
          throw new IllegalArgumentException("-f must be a count, but is \"" + option.value + "\"");
        }
        forks = OptionalInt.of(Integer.parseInt(option.value));
      }
    }
    return forks;
  }

  /** Refuses a mistyped {@code -p}, which JMH would ignore. */
  public void requireKnownParams(List<BenchmarkCase> cases) {
    for (JmhOption option : options) {
      String name = option.value.split("=", 2)[0];
      if (option.name.equals("p")
          && !cases.isEmpty()
          && cases.stream().noneMatch(each -> each.id().params().containsKey(name))) {
        throw new IllegalArgumentException("no selected benchmark has the parameter " + name);
      }
    }
  }

  /** Returns everything, for finding out what would run. */
  List<String> all() {
    List<String> words = new ArrayList<>(patterns);
    options.forEach(option -> add(words, option));
    return words;
  }

  /** Returns the words that run one fork of a benchmark, and make any exception fail it. */
  List<String> forOneFork(BenchmarkId id) {
    List<String> words = new ArrayList<>();
    words.addAll(List.of("^" + Pattern.quote(id.name()) + "$", "-bm", id.mode().label()));
    id.params().forEach((name, value) -> words.addAll(List.of("-p", name + "=" + value)));
    options.stream().filter(o -> !SELECTING.contains(o.name)).forEach(o -> add(words, o));
    words.addAll(List.of("-f", "1", "-foe", "true"));
    return words;
  }

  /** Returns these arguments with other values for one option. */
  JmhArguments with(String name, List<String> values) {
    List<JmhOption> changed = new ArrayList<>(options);
    changed.removeIf(option -> option.name.equals(name));
    values.forEach(value -> changed.add(new JmhOption(name, value)));
    return new JmhArguments(patterns, changed);
  }

  /** Returns these arguments with no iteration of the case longer than so many seconds. */
  JmhArguments cut(BenchmarkCase what, double seconds) {
    return Double.isInfinite(seconds)
        ? this
        : with("w", List.of(time(Math.min(what.warmup().seconds(), seconds))))
            .with("r", List.of(time(Math.min(what.measurement().seconds(), seconds))));
  }

  static String time(double seconds) {
    return Math.max(1, Math.round(1000 * seconds)) + "ms";
  }

  /** Tells whether a profiler may print or write more than the results hold. */
  public boolean hasProfilerOutput() {
    return profilers().anyMatch(profiler -> !profiler.matches("gc(:.*)?"));
  }

  /**
   * Returns these arguments with each profiler writing into {@code folder}, or, where the user
   * named a folder, into the place {@code below} it.
   */
  JmhArguments profilingInto(Path folder, Path below) throws IOException {
    List<String> moved = new ArrayList<>();
    for (String profiler : profilers().toList()) {
      String name = StringUtils.substringBefore(profiler, ":");
      List<String> parts =
          new ArrayList<>(
              List.of(StringUtils.split(StringUtils.substringAfter(profiler, ":"), ';')));
      for (String key : folderOptions(name)) {
        Optional<String> given = parts.stream().filter(p -> p.startsWith(key + "=")).findFirst();
        given.ifPresent(parts::remove);
        Path place =
            given.map(p -> Path.of(p.substring(key.length() + 1)).resolve(below)).orElse(folder);
        parts.add(key + "=" + Files.createDirectories(place).toAbsolutePath());
      }
      moved.add(parts.isEmpty() ? name : name + ":" + String.join(";", parts));
    }
    return with("prof", moved);
  }

  private static List<String> folderOptions(String profiler) {
    return switch (profiler) {
      case "jfr", "async" -> List.of("dir");
      case "perfasm", "xperfasm", "dtraceasm" ->
          List.of("savePerfTo", "savePerfBinTo", "saveLogTo");
      default -> List.of();
    };
  }

  private Stream<String> profilers() {
    return options.stream().filter(option -> option.name.equals("prof")).map(JmhOption::value);
  }

  /** Two dashes make JMH name a mistyped option whole, not read it as a row of letters. */
  private static void add(List<String> words, JmhOption option) {
    words.add((option.name.length() > 1 ? "--" : "-") + option.name);
    words.add(option.value);
  }
}
