package org.plumbline.benchmarks.tracking.ab;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * JMH's command line, taken apart just enough to run one fork of one benchmark at a time. The jar's
 * own JMH checks the names and the values.
 */
record JmhArguments(List<String> patterns, List<Option> options) {
  private static final Set<String> SELECTING = Set.of("e", "p", "bm", "f");
  private static final Set<String> WRITING = Set.of("rf", "rff", "o");
  private static final Set<String> LISTING = Set.of("h", "l", "lp", "lprof", "lrf");

  /** Such as -f5, -w100ms and -psize=10. */
  private static final Pattern ATTACHED =
      Pattern.compile("(?s)-([fitrw](?=\\d)|p(?!rof=)(?=\\w+=))(.*)");

  private static final Pattern NAMED = Pattern.compile("(?s)--?([^=]*)(?:=(.*))?");

  record Option(String name, String value) {}

  static JmhArguments parse(List<String> words) {
    List<String> patterns = new ArrayList<>();
    List<Option> options = new ArrayList<>();
    Iterator<String> rest = words.iterator();
    while (rest.hasNext()) {
      String word = rest.next();
      Matcher attached = ATTACHED.matcher(word);
      Matcher named = NAMED.matcher(word);
      if (attached.matches()) {
        options.add(new Option(attached.group(1), attached.group(2)));
      } else if (named.matches()) {
        String name = named.group(1);
        if (WRITING.contains(name) || LISTING.contains(name)) {
          throw new IllegalArgumentException(
              "JMH's option " + word + " cannot be used here; --out keeps the results");
        }
        if (named.group(2) == null && !rest.hasNext()) {
          throw new IllegalArgumentException(word + " is not a known option, or lacks its value");
        }
        options.add(new Option(name, named.group(2) == null ? rest.next() : named.group(2)));
      } else {
        patterns.add(word);
      }
    }
    return new JmhArguments(List.copyOf(patterns), List.copyOf(options));
  }

  /** Returns the value of {@code -f}. */
  OptionalInt forks() {
    OptionalInt forks = OptionalInt.empty();
    for (Option option : options) {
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
  void requireKnownParams(List<Job> jobs) {
    for (Option option : options) {
      String name = option.value.split("=", 2)[0];
      if (option.name.equals("p")
          && !jobs.isEmpty()
          && jobs.stream().noneMatch(job -> job.id().params().containsKey(name))) {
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

  /** Returns the options that do not choose what runs, less those named. */
  List<String> settingsWithout(Set<String> replaced) {
    List<String> words = new ArrayList<>();
    for (Option option : options) {
      if (!SELECTING.contains(option.name) && !replaced.contains(option.name)) {
        add(words, option);
      }
    }
    return words;
  }

  /** Two dashes make JMH name a mistyped option whole, not read it as a row of letters. */
  private static void add(List<String> words, Option option) {
    words.add((option.name.length() > 1 ? "--" : "-") + option.name);
    words.add(option.value);
  }
}
