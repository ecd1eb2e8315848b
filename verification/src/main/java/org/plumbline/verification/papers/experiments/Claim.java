package org.plumbline.verification.papers.experiments;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a paper claims, with what was measured for it. No threshold depends on a run: each follows
 * from the paper's words, and a plain comparison, such as "better", is a ratio against 1.
 *
 * @param id the name that reports use, such as {@code B-20x-bp}
 * @param criteria what was measured; the first is the headline figure
 */
public record Claim(String id, String statement, String words, List<Criterion> criteria) {
  /** "Almost identical", "similarly good", "accurate": a relative difference of at most this. */
  static final double ALMOST = 0.05;

  /** A statement without exceptions: true of at least this share of the runs. */
  static final double ALWAYS = 0.95;

  /** "Does not": true of at most this share of the runs. */
  static final double NEVER = 0.05;

  /** How many of a claim's thresholds were met: all, some or none. */
  public enum Support {
    HOLDS,
    PARTLY,
    FAILS
  }

  /** How a quantity must stand to its threshold. One that is only shown has no say. */
  public enum Relation {
    AT_LEAST,
    ABOVE,
    AT_MOST,
    BELOW,
    SHOWN
  }

  /** A quantity that bears on a claim. NaN meets no threshold, and "met" is null without one. */
  public record Criterion(
      String quantity,
      Spread measured,
      Relation relation,
      double threshold,
      @Nullable Boolean met) {}

  static Claim of(String id, String statement) {
    return new Claim(id, statement, "", List.of());
  }

  Claim quoting(String papersWords) {
    return new Claim(id, statement, papersWords, criteria);
  }

  Claim atLeast(double bound, String quantity, Spread figure) {
    return with(new Criterion(quantity, figure, Relation.AT_LEAST, bound, figure.value() >= bound));
  }

  Claim above(double bound, String quantity, Spread figure) {
    return with(new Criterion(quantity, figure, Relation.ABOVE, bound, figure.value() > bound));
  }

  Claim atMost(double bound, String quantity, Spread figure) {
    return with(new Criterion(quantity, figure, Relation.AT_MOST, bound, figure.value() <= bound));
  }

  Claim below(double bound, String quantity, Spread figure) {
    return with(new Criterion(quantity, figure, Relation.BELOW, bound, figure.value() < bound));
  }

  Claim showing(String quantity, Spread figure) {
    return with(new Criterion(quantity, figure, Relation.SHOWN, Double.NaN, null));
  }

  private Claim with(Criterion next) {
    List<Criterion> all = Stream.concat(criteria.stream(), Stream.of(next)).toList();
    return new Claim(id, statement, words, all);
  }

  /** Returns the verdict, which follows from the figures and the thresholds alone. */
  public Support verdict() {
    List<Boolean> met = criteria.stream().map(Criterion::met).filter(Objects::nonNull).toList();
    Support ifAny = met.contains(false) ? Support.PARTLY : Support.HOLDS;
    return met.contains(true) ? ifAny : Support.FAILS;
  }
}
