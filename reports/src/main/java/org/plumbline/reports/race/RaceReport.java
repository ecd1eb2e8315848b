package org.plumbline.reports.race;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.plumbline.benchmarks.race.Cost;
import org.plumbline.benchmarks.race.Heat;
import org.plumbline.benchmarks.race.Lead;
import org.plumbline.benchmarks.race.Race;
import org.plumbline.benchmarks.race.RaceProblems;
import org.plumbline.benchmarks.race.RaceResult;
import org.plumbline.benchmarks.race.RaceSettings;
import org.plumbline.benchmarks.race.Trial;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.optimize.Backpropagation;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Tone;

/** A race's verdict, sections and JSON, for {@code race} and for {@code suite}. */
public final class RaceReport {
  private static final double QUIET_SHARE = 0.8;

  private final RaceResult result;
  private final List<String> warnings;
  private final double tolerance;

  RaceReport(RaceResult result, List<String> warnings) {
    this.result = result;
    this.warnings = List.copyOf(warnings);
    tolerance = result.settings().tolerance();
  }

  /** Runs the suite's race, of a few seconds: BPQ and BP on paper B's problem. */
  public static RaceReport shortRace(long seed, Progress progress) {
    List<Optimizer> optimizers = List.of(Bpq.standard(), Backpropagation.standard());
    RaceSettings settings = RaceSettings.DEFAULT.withSeed(seed);
    return new RaceReport(
        Race.run(List.of(RaceProblems.paperB(seed)), optimizers, settings, progress), List.of());
  }

  /** Returns who won and by how much, by time and by work. */
  public String verdict() {
    if (!ranAtAll()) {
      return "No verdict: no optimizer finished a run soundly on these problems.";
    }
    List<Heat> heats = result.heats();
    String scope =
        heats.size() == 1 ? "on " + heats.get(0).problem() : "over " + heats.size() + " problems";
    return overall()
        .map(lead -> LeadText.sentence(lead, scope) + otherWins(lead) + byWork())
        .orElse("Only " + result.trials().get(0).optimizer() + " ran, so there is no winner.");
  }

  /** Returns the verdict's tone. */
  public Tone tone() {
    return overall().filter(Lead::decided).isPresent() ? Tone.GOOD : Tone.CAUTION;
  }

  /** Returns the standings, and as detail each problem's targets and curves. */
  public List<Section> sections() {
    List<Section> sections = new ArrayList<>(List.of(standings()));
    result.heats().stream()
        .filter(heat -> !heat.trials().isEmpty())
        .forEach(heat -> sections.add(detail(heat)));
    return sections;
  }

  /** Returns the JSON document's keys. */
  public Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("verdict", verdict());
    json.put("seed", result.settings().seed());
    json.put("kernel", KernelKind.preferred());
    json.put("tolerance", tolerance);
    json.put("overall", leads(result::lead));
    json.put("problems", result.heats().stream().map(this::summary).toList());
    json.put("results", result.standings());
    json.put("trials", result.trials());
    json.put("environment", Environment.current());
    return json;
  }

  boolean ranAtAll() {
    return result.trials().stream().anyMatch(trial -> !trial.wentWrong());
  }

  Document document() {
    List<Section> sections = new ArrayList<>(sections());
    if (ranAtAll()) {
      sections.add(1, profiles());
    }
    String kernel = Constants.word(KernelKind.preferred());
    sections.add(
        Environment.current().section(result.settings().seed()).fact("Kernel", kernel).build());
    return new Document("Optimizer race", tone(), verdict(), sections);
  }

  private record Summary(
      String problem,
      String description,
      int dimension,
      int starts,
      int budget,
      List<Lead> leads) {}

  private Summary summary(Heat heat) {
    return new Summary(
        heat.problem(),
        heat.description(),
        heat.dimension(),
        heat.starts(),
        heat.budget(),
        leads(heat::lead));
  }

  private List<Lead> leads(BiFunction<Cost, Double, Optional<Lead>> lead) {
    return Stream.of(Cost.values()).flatMap(cost -> lead.apply(cost, tolerance).stream()).toList();
  }

  private Optional<Lead> overall() {
    return result.lead(Cost.SECONDS, tolerance);
  }

  /** Names the winners of single problems, unless the overall verdict already does. */
  private String otherWins(Lead overall) {
    List<String> wins = new ArrayList<>();
    for (Heat heat : result.heats()) {
      heat.lead(Cost.SECONDS, tolerance)
          .filter(Lead::decided)
          .filter(lead -> !(overall.decided() && lead.leader().equals(overall.leader())))
          .ifPresent(lead -> wins.add(lead.leader() + " wins on " + heat.problem()));
    }
    return wins.isEmpty() ? "" : " But " + String.join(", and ", wins) + ".";
  }

  private String byWork() {
    return result
        .lead(Cost.WORK, tolerance)
        .filter(Lead::decided)
        .map(lead -> " By counted work " + lead.leader() + " wins: " + LeadText.figure(lead) + ".")
        .orElse("");
  }

  private Section standings() {
    Section.Builder section = Section.builder("Race");
    warnings.forEach(section::warning);
    busyMachine().ifPresent(section::warning);
    section.paragraph(
        ("The target is f <= best + " + Numbers.compact(tolerance) + " (start - best), where best")
            + " is the lowest objective that any optimizer reached from that start. Figures are"
            + " medians over all starts, misses included; work is counted in gradients.");
    section.add(RaceTables.winners(result.heats(), tolerance));
    for (Heat heat : result.heats()) {
      section.heading(heat.problem());
      section.paragraph(
          (heat.description().isEmpty() ? "" : heat.description() + "; ")
              + (Numbers.count(heat.dimension(), "parameter") + ", ")
              + (Numbers.count(heat.starts(), "start") + ", work up to ")
              + (Numbers.count(heat.budget()) + " a run."));
      if (!heat.trials().isEmpty()) {
        section.add(RaceTables.standings(heat, tolerance));
      }
      section.bullets(
          heat.standings().stream()
              .filter(standing -> standing.refusal() != null)
              .map(standing -> standing.optimizer() + " did not run: " + standing.refusal())
              .toList());
      troubles(heat).forEach(section::warning);
    }
    return section.build();
  }

  /** Under a second, the processor clock of some systems is too coarse to tell. */
  private Optional<String> busyMachine() {
    double seconds = result.heats().stream().mapToDouble(Heat::seconds).sum();
    double share = result.heats().stream().mapToDouble(Heat::processorSeconds).sum() / seconds;
    return seconds < 1 || share >= QUIET_SHARE
        ? Optional.empty()
        : Optional.of(
            ("The race had a processor for only " + Math.round(100 * share) + "% of the time.")
                + " If the machine was busy, go by the work and not by the seconds.");
  }

  /** Returns a line for each optimizer that threw, met a NaN or claimed too much. */
  private static List<String> troubles(Heat heat) {
    Map<String, List<Trial>> troubled = new LinkedHashMap<>();
    for (Trial trial : heat.trials()) {
      if (trial.wentWrong()) {
        troubled.computeIfAbsent(trial.optimizer(), name -> new ArrayList<>()).add(trial);
      }
    }
    return troubled.values().stream()
        .map(
            runs ->
                (runs.get(0).optimizer() + " failed in " + Numbers.count(runs.size(), "run"))
                    + (" on " + heat.problem() + ", first with " + runs.get(0).stop()))
        .toList();
  }

  private Section detail(Heat heat) {
    return Section.builder("Race on " + heat.problem())
        .detail()
        .add(RaceCharts.curves(heat, Cost.SECONDS, tolerance))
        .add(RaceCharts.curves(heat, Cost.WORK, tolerance))
        .heading("Every target: median time, median work (runs that reached it)")
        .add(RaceTables.targets(heat, tolerance, result.settings().tolerances()))
        .heading("Whole runs, to convergence or to the end of the budget")
        .add(RaceTables.wholeRuns(heat, tolerance))
        .build();
  }

  private Section profiles() {
    Section.Builder section =
        Section.builder("Profiles")
            .detail()
            .paragraph(
                "Higher is better. Every problem weighs the same, and one that an optimizer did"
                    + " not run counts as unsolved.");
    double tightest = Math.min(tolerance, 1e-6);
    for (double each : Stream.of(tolerance, tightest).distinct().toList()) {
      String target = ", T = " + Numbers.compact(each);
      section.add(
          RaceCharts.profiles(
              "Performance profile" + target,
              "time, as a multiple of the fastest from the same start",
              "The left edge shows how often an optimizer was the fastest, and the right edge how"
                  + " often it reached the target at all.",
              result.performanceProfiles(Cost.SECONDS, each)));
      section.add(
          RaceCharts.profiles(
              "Data profile" + target,
              "work (gradients)",
              "How often the target is reached within so much counted work.",
              result.dataProfiles(each)));
    }
    return section.build();
  }
}
