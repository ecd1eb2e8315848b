package org.plumbline.reports.fit;

import static org.plumbline.reports.fit.TrainingOptions.refuseIf;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.core.noise.RoundedWeights;
import org.plumbline.core.train.Model;
import org.plumbline.reports.cli.ExitStatus;
import org.plumbline.reports.cli.OutputOptions;
import org.plumbline.reports.cli.SeedOption;
import org.plumbline.reports.cli.ThreadsOption;
import org.plumbline.reports.table.TableFormat;
import org.plumbline.reports.table.TableReading;
import org.plumbline.reports.table.TrainingTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code plumbline tolerance}: measures how models bear noisy and rounded weights. */
@Command(
    name = "tolerance",
    description = "Measures a model's error under weight noise and under rounding.",
    sortOptions = false,
    customSynopsis = "plumbline tolerance [OPTIONS] MODEL... TABLE",
    footer = {
      "%nExample:",
      "  plumbline tolerance pendulum.json robust.json examples/pendulum.csv --html noise.html"
    })
public final class ToleranceCommand implements Callable<Integer> {
  private static final int MIN_DRAWS = 100;
  private static final int MAX_DRAWS = 1_000_000;

  @Parameters(
      arity = "2..*",
      paramLabel = "MODEL... TABLE",
      hideParamSyntax = true,
      description = "Models of the same targets, then rows with their inputs and targets.")
  private List<Path> files;

  @Option(
      names = "--noise",
      split = ",",
      defaultValue = "0.01,0.02,0.05,0.1",
      hideParamSyntax = true,
      paramLabel = "S1,S2,...",
      description =
          "Standard deviations of the noise on every weight and bias of the network that works on"
              + " standardized columns (default: ${DEFAULT-VALUE}).")
  private List<Double> sigmas;

  @Option(
      names = "--bits",
      split = ",",
      defaultValue = "4,6,8,10",
      hideParamSyntax = true,
      paramLabel = "B1,B2,...",
      description = "Bits to round the weights to (default: ${DEFAULT-VALUE}).")
  private List<Integer> bits;

  @Option(names = "--multiplicative", description = "Take each sigma as a share of each weight.")
  private boolean multiplicative;

  @Option(
      names = "--output-factor",
      paramLabel = "F",
      description = "The output layer's sigma over the hidden layers' (default: 1).")
  private double outputFactor = 1;

  @Option(
      names = "--distribution",
      paramLabel = "NAME",
      converter = TrainingOptions.DistributionName.class,
      description = "The shape of the noise: gaussian (default), uniform or two-point.")
  private NoiseDistribution distribution = NoiseDistribution.GAUSSIAN;

  @Option(
      names = "--draws",
      paramLabel = "N",
      description = "Draws for each sigma (default: 2000).")
  private int draws = 2000;

  @Option(
      names = "--keep",
      paramLabel = "COL",
      description = "A column whose wild values are real. Repeatable.")
  private List<String> kept = new ArrayList<>();

  @Mixin private KernelOption kernel;
  @Mixin private TableFormat format;
  @Mixin private SeedOption seed;
  @Mixin private ThreadsOption threads;
  @Mixin private OutputOptions output;

  /** The JSON document. Its first keys repeat those of the first model. */
  private record Json(
      List<String> targets,
      List<Double> rmse,
      List<Double> testAccuracy,
      List<Tolerance.Level> levels,
      List<Tolerance.Rounding> rounding,
      List<Tolerance.LayerShare> layers,
      List<Tolerance> models,
      String noise,
      int draws,
      KernelKind kernel,
      long seed) {}

  @Override
  public Integer call() throws IOException {
    ToleranceStudy.Plan plan = plan();
    Path file = files.get(files.size() - 1);
    List<Model> models = models();
    // Models are compared on the same rows, so one model's codes hold for all.
    List<String> codes = models.stream().flatMap(model -> model.missingCodes().stream()).toList();
    List<TrainingTable> tables =
        models.stream()
            .map(model -> new TableReading(format, kept).read(file, model.withMissingCodes(codes)))
            .toList();
    // A forward pass is about half a gradient, and a pair is two of them.
    double passes = plan.pairs() * (double) sigmas.size() * tables.get(0).data().rows();
    double work =
        passes * models.stream().mapToDouble(model -> model.network().weightCount()).sum();
    KernelKind kind = kernel.forced().orElseGet(() -> KernelKind.forWork(work));
    List<Tolerance> results = new ArrayList<>();
    for (int i = 0; i < models.size(); i++) {
      results.add(
          new ToleranceStudy(plan, models.get(i), tables.get(i).data(), kind)
              .measure(name(i), output.progress()));
    }
    Tolerance first = results.get(0);
    output.emit(
        ToleranceReport.document(results, plan, tables.get(0), kind),
        () ->
            new Json(
                first.targets(),
                first.rmse(),
                first.testAccuracy(),
                first.levels(),
                first.rounding(),
                first.layers(),
                results,
                plan.description(),
                2 * plan.pairs(),
                kind,
                plan.seed()));
    return ExitStatus.OK;
  }

  private ToleranceStudy.Plan plan() {
    refuseIf(sigmas.isEmpty() || bits.isEmpty(), "--noise and --bits need at least one value");
    sigmas.forEach(NoiseOptions::checked);
    bits.forEach(RoundedWeights::largestInteger);
    refuseIf(
        draws < MIN_DRAWS || draws > MAX_DRAWS,
        "--draws must be from " + MIN_DRAWS + " to " + MAX_DRAWS + ", but is " + draws);
    refuseIf(
        !(outputFactor >= 0 && outputFactor <= 1000),
        "--output-factor must be from 0 to 1000, but is " + outputFactor);
    refuseIf(multiplicative && outputFactor != 1, "--output-factor is for additive noise only");
    return new ToleranceStudy.Plan(
        sigmas,
        bits,
        multiplicative,
        outputFactor,
        distribution,
        (draws + 1) / 2,
        seed.value(),
        threads.value());
  }

  private List<Model> models() throws IOException {
    List<Model> models = new ArrayList<>();
    for (Path file : files.subList(0, files.size() - 1)) {
      Model model = ModelFiles.read(file);
      models.add(model);
      refuseIf(
          !model.scaling().targetColumns().equals(models.get(0).scaling().targetColumns()),
          file + " and " + files.get(0) + " predict different targets, so they cannot be compared");
    }
    return models;
  }

  /** Names a model by its file, and by its whole path if another file has the same name. */
  private String name(int index) {
    String name = String.valueOf(files.get(index).getFileName());
    boolean shared = files.stream().filter(file -> file.endsWith(name)).count() > 1;
    return shared ? files.get(index).toString() : name;
  }
}
