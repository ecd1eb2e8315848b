package org.plumbline.benchmarks.tracking;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** Sound files with a few random edits, which get further into a parser than random text does. */
public final class Damage {
  private static final Pattern TOKEN = Pattern.compile("\"[^\"\\n]*\"|[\\w./]+|\\s+|.");
  private static final List<String> ODDITIES =
      List.of(
          "",
          "",
          "0",
          "-1",
          "1e308",
          "1e999",
          "4.9e-324",
          "99999999999",
          "\"NaN\"",
          "\"-INF\"",
          "null",
          "true",
          "[]",
          "[[]]",
          "{}",
          "\"\"",
          "\"(\"",
          "\"",
          "[",
          "]",
          "{",
          "}",
          ",",
          ";",
          ":",
          "\n",
          " ",
          "\\",
          "\0",
          "≈",
          "±",
          "\uD800",
          "avgt",
          "\"thrpt\"",
          "\"ops/s\"",
          "Benchmark",
          "\"+1000000000-01-01T00:00:00Z\"");

  private Damage() {}

  private record Edit(int place, String text, int kind) {
    String applyTo(String file) {
      List<String> tokens =
          new ArrayList<>(TOKEN.matcher(file).results().map(match -> match.group()).toList());
      if (tokens.isEmpty()) {
        return text;
      }
      int at = place % tokens.size();
      switch (kind) {
        case 0 -> tokens.subList(at, tokens.size()).clear();
        case 1 -> tokens.add(at, text);
        case 2 -> tokens.set(at, tokens.get(place / tokens.size() % tokens.size()));
        default -> tokens.set(at, text);
      }
      return String.join("", tokens);
    }
  }

  /** Returns the files with one to three tokens replaced, copied, added or cut off. */
  public static Arbitrary<String> to(List<String> files) {
    Arbitrary<String> texts =
        Arbitraries.frequencyOf(
            Tuple.of(9, Arbitraries.of(ODDITIES)),
            Tuple.of(1, Arbitraries.strings().ofMaxLength(5)));
    Arbitrary<Integer> places = Arbitraries.randomValue(random -> random.nextInt(1 << 20));
    Arbitrary<Edit> edits =
        Combinators.combine(places, texts, Arbitraries.of(0, 1, 2, 3, 4, 5, 6, 7)).as(Edit::new);
    return Combinators.combine(Arbitraries.of(files), edits.list().ofMinSize(1).ofMaxSize(3))
        .as(
            (file, list) -> {
              String text = file;
              for (Edit edit : list) {
                text = edit.applyTo(text);
              }
              return text;
            });
  }
}
