package org.plumbline.reports.race;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.plumbline.benchmarks.race.Contestants;
import org.plumbline.benchmarks.race.Cost;
import org.plumbline.benchmarks.race.Ending;
import org.plumbline.benchmarks.race.Lead;
import org.plumbline.benchmarks.race.ProblemResult;
import org.plumbline.benchmarks.race.Race;
import org.plumbline.benchmarks.race.RaceProblem;
import org.plumbline.benchmarks.race.RaceProblems;
import org.plumbline.benchmarks.race.RaceResult;
import org.plumbline.benchmarks.race.RaceSettings;
import org.plumbline.benchmarks.race.Trial;
import org.plumbline.core.Progress;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Tone;

/** A race's verdict, sections and JSON, for {@code race} and for {@code suite}. */
public final class RaceReport {
  /** With more problems than this, the first section has only the totals. */
  private static final int MOST_SHOWN = 10;

  private final RaceResult result;
  private final List<String> warnings;
  private final List<String> doubts;
  private final double tolerance;

  /** A doubt is a reason why the whole race may mislead, and leaves it undecided. */
  RaceReport(RaceResult result, List<String> warnings, List<String> doubts) {
    this.result = result;
    this.warnings = List.copyOf(warnings);
    this.doubts =
        Stream.of(
                doubts.stream(),
                result.problems().stream().flatMap(each -> belowBest(each).stream()),
                absentees(result.trials()))
            .flatMap(each -> each)
            .toList();
    tolerance = result.settings().tolerance();
  }

  /** Runs the suite's race: the default field on three networks, with fewer and shorter runs. */
  public static RaceReport shortRace(long seed, Progress progress) {
    List<RaceProblem> problems =
        Stream.of("paper-b", "paper-a", "8-16-1")
            .map(name -> RaceProblems.named(name, RaceProblems.all(seed)))
            .toList();
    RaceSettings settings =
        RaceSettings.DEFAULT
            .withSeed(seed)
            .withTrials(10)
            .withBudget(1500)
            .withWarmUp(Duration.ofSeconds(2));
    return new RaceReport(
        Race.run(problems, Contestants.standard(), settings, progress), List.of(), List.of());
  }

  /** Returns who won and by how much, by time and by work. */
  public String verdict() {
    return doubts.isEmpty()
        ? ranking()
        : "Undecided: " + String.join(" Also, ", doubts) + " As it was run: " + ranking();
  }

  int exitStatus() {
    return doubts.isEmpty() && anyReached() ? ExitStatus.OK : ExitStatus.UNDECIDED;
  }

  private String ranking() {
    if (!anyReached()) {
      return "No verdict: nobody reached the target, so nobody leads.";
    }
    Optional<Lead> byWork = result.lead(Cost.WORK, tolerance);
    if (byWork.isEmpty()) {
      return "Only " + result.trials().get(0).optimizer() + " ran, so there is no winner.";
    }
    String all = LeadText.scope(result.problems()) + " by counted work";
    if (deciding() == Cost.WORK) {
      return LeadText.sentence(byWork.get(), all) + " The seconds get no verdict.";
    }
    Lead byTime = result.lead(Cost.SECONDS, tolerance).orElseThrow();
    String timed = LeadText.scope(result.timed(tolerance)) + " by the clock";
    return (LeadText.sentence(byTime, timed) + otherWins(byTime) + " ")
        + LeadText.sentence(byWork.get(), all);
  }

  /** Returns the verdict's tone. */
  public Tone tone() {
    return doubts.isEmpty() && result.lead(deciding(), tolerance).filter(Lead::decided).isPresent()
        ? Tone.GOOD
        : Tone.CAUTION;
  }

  /** Returns the standings, and as detail each problem's targets and curves. */
  public List<Section> sections() {
    List<Section> sections = new ArrayList<>(List.of(standings()));
    if (isLarge()) {
      Section.Builder each = Section.builder("Each problem").detail();
      result.problems().forEach(problem -> describe(problem, each));
      sections.add(each.build());
    } else {
      result.problems().stream()
          .filter(problem -> !problem.trials().isEmpty())
          .forEach(problem -> sections.add(detail(problem)));
    }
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
    json.put("problems", result.problems().stream().map(this::summary).toList());
    json.put("results", result.standings());
    json.put("trials", result.trials());
    json.put("environment", Environment.current());
    return json;
  }

  private boolean anyReached() {
    return result.trials().stream()
        .anyMatch(each -> Double.isFinite(each.cost(Cost.WORK, tolerance)));
  }

  Document document() {
    List<Section> sections = new ArrayList<>(sections());
    if (anyReached()) {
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
      double best,
      boolean timed,
      List<Lead> leads) {}

  private Summary summary(ProblemResult problem) {
    return new Summary(
        problem.name(),
        problem.description(),
        problem.dimension(),
        problem.starts(),
        problem.budget(),
        problem.best(),
        problem.isTimed(tolerance),
        leads(problem::lead));
  }

  private List<Lead> leads(BiFunction<Cost, Double, Optional<Lead>> lead) {
    return Stream.of(Cost.values()).flatMap(cost -> lead.apply(cost, tolerance).stream()).toList();
  }

  /** The clock speaks for the race if at least a third of its problems are timed. */
  private Cost deciding() {
    return 3 * result.timed(tolerance).size() >= result.problems().size()
        ? Cost.SECONDS
        : Cost.WORK;
  }

  private boolean isLarge() {
    return result.problems().size() > MOST_SHOWN;
  }

  /** Names the winners of single problems, unless the overall verdict already does. */
  private String otherWins(Lead overall) {
    List<String> wins = new ArrayList<>();
    for (ProblemResult problem : result.problems()) {
      problem
          .lead(Cost.SECONDS, tolerance)
          .filter(Lead::decided)
          .filter(lead -> !(overall.decided() && lead.leader().equals(overall.leader())))
          .ifPresent(lead -> wins.add(lead.leader() + " wins on " + problem.name()));
    }
    return wins.isEmpty() ? "" : " But " + String.join(", and ", wins) + ".";
  }

  private Section standings() {
    Section.Builder section = Section.builder("Race");
    warnings.forEach(section::warning);
    busyMachine().ifPresent(section::warning);
    troubles().forEach(section::warning);
    result.trials().stream()
        .filter(run -> !Double.isFinite(run.startObjective()))
        .map(run -> run.problem() + " is not finite at a start, from which everyone misses.")
        .distinct()
        .forEach(section::warning);
    section.paragraph(
        ("The target is f <= best + " + Numbers.compact(tolerance) + " (start - best), where best")
            + " is the known minimum, or else the lowest objective that any optimizer reached from"
            + " that start. Figures are medians over all starts, misses included; work is counted"
            + " in gradients.");
    section.paragraph(clocks());
    if (result.problems().size() > 1) {
      section.add(RaceTables.totals(result.trials(), tolerance));
    }
    if (!isLarge()) {
      section.add(RaceTables.winners(result.problems(), tolerance));
      result.problems().forEach(problem -> describe(problem, section));
    }
    return section.build();
  }

  private String clocks() {
    boolean program = result.problems().stream().anyMatch(each -> !each.clockCoversObjective());
    boolean outside =
        result.standings().stream()
            .anyMatch(each -> each.settings().equals(OutsideOptimizer.SETTINGS));
    return (program
            ? "The clock covers each optimizer's own work alone. Your function's time cannot be"
                + " told from the pipe's, so neither is charged, and the work decides."
            : "The clock covers an optimizer's own work and its calls to the objective. A problem"
                + " that someone solves in under a millisecond is not timed, since another JVM"
                + " would give other seconds.")
        + (outside
            ? " An outside optimizer's own work is the seconds that it reports, or else each wait"
                + " for it less the shortest wait, so the pipe is charged to nobody."
            : "");
  }

  private void describe(ProblemResult problem, Section.Builder section) {
    section.heading(problem.name());
    section.paragraph(
        (problem.description().isEmpty() ? "" : problem.description() + "; ")
            + (Numbers.count(problem.dimension(), "parameter") + ", ")
            + (Numbers.count(problem.starts(), "start") + ", work up to ")
            + (Numbers.count(problem.budget()) + " a run."));
    if (!problem.trials().isEmpty()) {
      section.add(RaceTables.standings(problem, tolerance));
    }
    section.bullets(
        problem.standings().stream()
            .filter(standing -> standing.refusal() != null)
            .map(standing -> standing.optimizer() + " did not run: " + standing.refusal())
            .toList());
  }

  /** A minimum that is typed with six digits may be undercut by its own rounding. */
  private static Optional<String> belowBest(ProblemResult problem) {
    double best = problem.best();
    return problem.trials().stream()
        .filter(
            run ->
                best - run.objective()
                    > 1e-5 * Math.abs(best) + 1e-12 * Math.abs(run.startObjective()))
        .min(Comparator.comparingDouble(Trial::objective))
        .map(
            run ->
                (run.optimizer() + " reached " + run.objective() + " on " + problem.name())
                    + (", so " + best + " is not its minimum, and the targets are too easy."));
  }

  /** An optimizer that fails in every run, as a mistyped command does, has not been compared. */
  private static Stream<String> absentees(List<Trial> runs) {
    return runs.stream()
        .map(Trial::optimizer)
        .distinct()
        .filter(
            name ->
                runs.stream()
                    .filter(run -> run.optimizer().equals(name))
                    .allMatch(run -> run.reason() == Ending.ERROR))
        .map(name -> name + " failed in every run, so it has not been compared.");
  }

  private Optional<String> busyMachine() {
    List<ProblemResult> starved =
        result.problems().stream().filter(ProblemResult::isStarved).toList();
    double share =
        starved.stream().mapToDouble(ProblemResult::processorSeconds).sum()
            / starved.stream().mapToDouble(ProblemResult::seconds).sum();
    return starved.isEmpty()
        ? Optional.empty()
        : Optional.of(
            ("The race "
                    + LeadText.scope(starved)
                    + " had a processor for only "
                    + Math.round(100 * share))
                + "% of the time, so those seconds get no verdict. Run it on an idle machine.");
  }

  /** Returns a line for each way in which an optimizer failed from a start that was finite. */
  private List<String> troubles() {
    Map<List<Object>, List<Trial>> troubled = new LinkedHashMap<>();
    for (Trial trial : result.trials()) {
      if (trial.reason().isFailure() && Double.isFinite(trial.startObjective())) {
        List<Object> kind = List.of(trial.optimizer(), trial.reason());
        troubled.computeIfAbsent(kind, any -> new ArrayList<>()).add(trial);
      }
    }
    return troubled.values().stream().map(runs -> trouble(runs.get(0), runs.size())).toList();
  }

  private static String trouble(Trial first, int runs) {
    String where = " in " + Numbers.count(runs, "run") + ", first on " + first.problem();
    return first.optimizer()
        + switch (first.reason()) {
          case DIVERGED ->
              (" diverged" + where + ", from " + Numbers.significant(first.startObjective()))
                  + (" to " + Numbers.significant(first.objective()) + ".");
          case FALSE_CONVERGENCE -> " claimed a false convergence" + where + ".";
          case NOT_FINITE -> " met a value that is not finite" + where + ".";
          default -> " failed" + where + ": " + first.error();
        };
  }

  private Section detail(ProblemResult problem) {
    return Section.builder("Race on " + problem.name())
        .detail()
        .add(RaceCharts.curves(problem, Cost.SECONDS, tolerance))
        .add(RaceCharts.curves(problem, Cost.WORK, tolerance))
        .heading("Every target: median time, median work (runs that reached it)")
        .add(RaceTables.targets(problem, tolerance, result.settings().tolerances()))
        .heading("Whole runs, to convergence or to the end of the budget")
        .add(RaceTables.wholeRuns(problem, tolerance))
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
              (deciding() == Cost.SECONDS ? "time" : "work")
                  + ", as a multiple of the least from the same start",
              "The left edge shows how often an optimizer was the best, and the right edge how"
                  + " often it reached the target at all.",
              result.performanceProfiles(deciding(), each)));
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
