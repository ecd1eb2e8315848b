package org.plumbline.reports.race;

import java.util.List;
import org.plumbline.benchmarks.race.Cost;
import org.plumbline.benchmarks.race.Lead;
import org.plumbline.benchmarks.race.ProblemResult;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Tone;

/** Puts a lead into words. A ratio is infinite where the rival missed the target. */
final class LeadText {
  /** With fewer starts, no outcome of the sign test is significant at 95%. */
  static final int LEAST_STARTS = 6;

  private LeadText() {}

  static String sentence(Lead lead, String scope) {
    if (lead.decided()) {
      return lead.leader() + " wins " + scope + ": " + margin(lead) + ".";
    }
    if (lead.starts() < LEAST_STARTS) {
      return ("Cannot tell who wins " + scope + ", since a verdict needs " + LEAST_STARTS)
          + (" starts that reach the target. So far " + lead.leader() + " leads.");
    }
    return ("Cannot tell " + lead.leader() + " from " + lead.rival() + " " + scope + ": ")
        + (margin(lead) + ".");
  }

  /** Returns the scope of a lead over these problems, as in "over 3 problems". */
  static String scope(List<ProblemResult> problems) {
    return problems.size() == 1
        ? "on " + problems.get(0).name()
        : "over " + problems.size() + " problems";
  }

  static Cell winner(Lead lead) {
    return lead.decided()
        ? Cell.of(lead.leader(), Tone.GOOD)
        : Cell.of(lead.leader() + " (cannot tell)", Tone.CAUTION);
  }

  /** Returns a table's "2.10 (1.50 to 3.00) over lm". */
  static String figure(Lead lead) {
    if (lead.low() == 0 && Double.isInfinite(lead.high())) {
      return "unbounded: too few starts, or too many misses";
    }
    return Double.isInfinite(lead.ratio())
        ? lead.rival() + " mostly misses the target"
        : Numbers.significant(lead.ratio()) + " (" + interval(lead) + ") over " + lead.rival();
  }

  private static String margin(Lead lead) {
    if (Double.isInfinite(lead.ratio())) {
      return ("where either reaches the target, at least half the time "
              + lead.leader()
              + " does and ")
          + (lead.rival() + " does not");
    }
    return (lead.leader()
            + " reaches the target "
            + Numbers.significant(lead.ratio())
            + (lead.cost() == Cost.SECONDS ? " times as fast as " : " times as cheaply as "))
        + (lead.rival() + ", the closest rival (95% interval: " + interval(lead) + ")");
  }

  private static String interval(Lead lead) {
    return Numbers.significant(lead.low())
        + (Double.isInfinite(lead.high()) ? " or more" : " to " + Numbers.significant(lead.high()));
  }
}
