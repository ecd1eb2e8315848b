package org.plumbline.reports.fit;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.Progress;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Model;
import org.plumbline.core.train.Scaling;
import org.plumbline.core.train.Trainer;
import org.plumbline.reports.table.TableReading;
import org.plumbline.reports.table.TrainingTable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * How to read a table and which network and objective to put on it, as a picocli mixin that {@code
 * fit} and {@code race} share. The command declares the table's path itself.
 */
public final class TableOptions {
  private static final double MAX_MU = 1e12;

  @Mixin private TableReading reading = new TableReading();

  @Option(
      names = "--hidden",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "H1,H2,...",
      description =
          "The units of each hidden layer (default: one layer of 16, more for many classes).")
  private int @Nullable [] hidden;

  @Option(
      names = "--activation",
      paramLabel = "tanh|logistic|relu",
      description = "The hidden units' function (default: tanh).")
  private @Nullable Activation activation;

  @Option(
      names = "--output",
      paramLabel = "linear|tanh|softmax",
      description =
          "The outputs' function (default: tanh for yes or no, softmax for more classes).")
  private @Nullable OutputKind output;

  @Option(
      names = "--penalty",
      paramLabel = "NAME",
      description = "The weight penalty: squared (default), absolute or normalized.")
  private Penalty penalty = Penalty.SQUARED;

  @Option(
      names = "--mu",
      paramLabel = "M",
      description =
          "The penalty's factor, against the error summed over rows. Without it, fit chooses one.")
  private @Nullable Double mu;

  @Mixin private NoiseOptions noise = new NoiseOptions();

  @Option(
      names = "--test",
      paramLabel = "SHARE",
      description = "Hold out this share of the rows, such as 0.2, to test on.")
  private double testShare;

  /** Takes the defaults. */
  public TableOptions() {}

  /**
   * A table as a problem for an optimizer.
   *
   * @param objective on the standardized training rows
   * @param test the held-out rows in the same units, if there are any
   * @param scaling turns weights into a {@code Model}, whose errors are in the targets' units
   */
  public record Problem(
      TrainingTable table,
      Dataset.Split split,
      Scaling scaling,
      NetworkObjective objective,
      Optional<Patterns> test) {}

  /** Checks the options, and then reads the table. */
  public TrainingTable read(Path file, Progress progress) {
    check();
    return reading.read(file, progress);
  }

  /** Reads the columns of a model, which also settles the network. */
  TrainingTable read(Path file, Model start) {
    Validate.isTrue(
        hidden == null && activation == null && output == null,
        "--from takes the model's network, so it cannot go with --hidden, --activation or --output");
    return reading.read(file, start);
  }

  private void check() {
    Validate.isTrue(
        hidden == null || (hidden.length > 0 && Arrays.stream(hidden).allMatch(units -> units > 0)),
        "--hidden needs at least 1 unit in each layer");
    if (mu != null && !(mu >= 0 && mu <= MAX_MU)) {
      throw new IllegalArgumentException("--mu must be from 0 to 1e12, but is " + mu);
    }
    if (!(testShare >= 0 && testShare < 1)) {
      throw new IllegalArgumentException(
          "--test must be a share from 0 to below 1, such as 0.2, but is " + testShare);
    }
    noise.value();
  }

  /** Holds out the rows that {@code --test} asks for. */
  public Dataset.Split split(TrainingTable table, long seed) {
    return table.data().split(testShare, seed);
  }

  /** Returns a trainer with these options' network, penalty and noise. */
  public Trainer trainer() {
    check();
    Trainer trainer = Trainer.standard().withPenalty(penalty).withNoise(noise.value());
    trainer = hidden == null ? trainer : trainer.withHidden(hidden);
    trainer = activation == null ? trainer : trainer.withActivation(activation);
    trainer = output == null ? trainer : trainer.withOutput(output);
    return mu == null ? trainer : trainer.withMu(mu);
  }

  /** Reads the table, splits it and standardizes it as {@code fit} does with the same seed. */
  public Problem problem(Path file, long seed, double muUnlessGiven) {
    TrainingTable table = read(file, Progress.NONE);
    Dataset.Split split = split(table, seed);
    Network network = trainer().network(split.train());
    noise.requireLayersOf(network);
    Scaling scaling = Scaling.of(split.train(), network.output());
    NetworkObjective objective =
        NetworkObjective.of(network, scaling.patterns(split.train()))
            .withPenalty(penalty, mu().orElse(muUnlessGiven))
            .withNoise(noise.value());
    Optional<Patterns> test =
        Optional.of(split.test()).filter(rows -> rows.rows() > 0).map(scaling::patterns);
    return new Problem(table, split, scaling, objective, test);
  }

  /** Returns {@code --mu}, if it was given. */
  public OptionalDouble mu() {
    return mu == null ? OptionalDouble.empty() : OptionalDouble.of(mu);
  }

  /** Returns {@code --penalty}. */
  public Penalty penalty() {
    return penalty;
  }

  /** Returns {@code --noise} and what goes with it. */
  public NoiseOptions noise() {
    return noise;
  }

  /** Returns whether {@code --test} holds out any rows. */
  public boolean holdsOut() {
    return testShare > 0;
  }
}
