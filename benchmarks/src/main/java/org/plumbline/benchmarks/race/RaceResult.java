package org.plumbline.benchmarks.race;

import java.util.List;
import java.util.Optional;

/** A finished race: one heat for each problem. */
public record RaceResult(RaceSettings settings, List<Heat> heats) {
  /** Copies the list. */
  public RaceResult {
    heats = List.copyOf(heats);
  }

  /** Returns every optimizer's standing on every problem. */
  public List<Standing> standings() {
    return heats.stream().flatMap(heat -> heat.standings().stream()).toList();
  }

  /** Returns every run. */
  public List<Trial> trials() {
    return heats.stream().flatMap(heat -> heat.trials().stream()).toList();
  }

  /**
   * Returns who leads over the starts of all problems together. A problem that an optimizer cannot
   * take counts as missed from every start.
   */
  public Optional<Lead> lead(Cost cost, double tolerance) {
    return Lead.among(new CostTable(trials(), cost, tolerance));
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
