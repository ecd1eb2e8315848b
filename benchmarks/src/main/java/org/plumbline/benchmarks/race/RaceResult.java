package org.plumbline.benchmarks.race;

import java.util.List;
import java.util.Optional;

/** A finished race: one result for each problem. */
public record RaceResult(RaceSettings settings, List<ProblemResult> problems) {
  /** Copies the list. */
  public RaceResult {
    problems = List.copyOf(problems);
  }

  /** Returns every optimizer's standing on every problem. */
  public List<Standing> standings() {
    return problems.stream().flatMap(each -> each.standings().stream()).toList();
  }

  /** Returns every run. */
  public List<Trial> trials() {
    return problems.stream().flatMap(each -> each.trials().stream()).toList();
  }

  /**
   * Returns who leads over the starts of all problems together. A problem that an optimizer cannot
   * take counts as missed from every start. In seconds only the {@link #timed} problems count, and
   * without one the lead is undecided.
   */
  public Optional<Lead> lead(Cost cost, double tolerance) {
    if (cost == Cost.WORK) {
      return Lead.among(new CostTable(trials(), cost, tolerance));
    }
    List<Trial> timed = timed(tolerance).stream().flatMap(each -> each.trials().stream()).toList();
    return Lead.among(new CostTable(timed, cost, tolerance))
        .or(() -> Lead.among(new CostTable(trials(), cost, tolerance)).map(Lead::undecided));
  }

  /** Returns the problems on which somebody reached the target, and the seconds can decide. */
  public List<ProblemResult> timed(double tolerance) {
    return problems.stream()
        .filter(each -> each.isTimed(tolerance) && each.lead(Cost.SECONDS, tolerance).isPresent())
        .toList();
  }

  /** Returns the profiles of cost as a multiple of the least cost from the same start. */
  public List<Profile> performanceProfiles(Cost cost, double tolerance) {
    return Profile.performance(new CostTable(trials(), cost, tolerance));
  }

  /** Returns the profiles of work. */
  public List<Profile> dataProfiles(double tolerance) {
    return Profile.data(new CostTable(trials(), Cost.WORK, tolerance));
  }
}
