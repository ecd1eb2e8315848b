package org.plumbline.benchmarks.tracking.ab;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.plumbline.benchmarks.tracking.compare.CompareOptions;
import org.plumbline.benchmarks.tracking.results.Shard;
import org.plumbline.core.internal.Require;

/**
 * How two jars are run against each other. Make one with {@link #builder}.
 *
 * @param forks the forks a side; with a budget, those of each suspect
 * @param jmhArguments patterns and options, as on JMH's command line
 * @param state the folder that keeps finished forks
 * @param fresh whether kept forks are run again
 * @param sharedMachine whether to run although another JMH holds the machine's lock
 */
public record AbOptions(
    int forks,
    List<String> jmhArguments,
    OptionalDouble budgetSeconds,
    Shard shard,
    long seed,
    Path state,
    boolean fresh,
    boolean sharedMachine,
    CompareOptions comparison) {
  private static final int USUAL_FORKS = 10;
  private static final int MOST_FORKS = 1000;

  /** Checks the counts and copies the arguments. */
  public AbOptions {
    if (Require.atLeast("the forks a side", forks, 2) > MOST_FORKS) {
      throw new IllegalArgumentException(
          "the forks a side must be at most " + MOST_FORKS + ", but are " + forks);
    }
    budgetSeconds.ifPresent(seconds -> Require.positive("the budget", seconds));
    jmhArguments = List.copyOf(jmhArguments);
  }

  /** Starts from 10 forks a side of every benchmark, kept in {@code state}, and seed 1. */
  public static Builder builder(Path state) {
    return new Builder(state);
  }

  /** Collects the options. */
  public static final class Builder {
    private final Path state;
    private OptionalInt forks = OptionalInt.empty();
    private List<String> jmhArguments = List.of();
    private OptionalDouble budgetSeconds = OptionalDouble.empty();
    private Shard shard = Shard.WHOLE;
    private long seed = 1;
    private boolean fresh;
    private boolean sharedMachine;
    private CompareOptions comparison = CompareOptions.DEFAULT;

    private Builder(Path state) {
      this.state = state;
    }

    /** Sets the forks a side, as JMH's {@code -f} does too. */
    public Builder forks(int count) {
      forks = OptionalInt.of(count);
      return this;
    }

    /** Sets JMH's patterns and options. */
    public Builder jmhArguments(List<String> words) {
      jmhArguments = words;
      return this;
    }

    /** Screens and confirms, if the full run would take longer than this. */
    public Builder budgetSeconds(double seconds) {
      budgetSeconds = OptionalDouble.of(seconds);
      return this;
    }

    /** Runs only one part of the suite. */
    public Builder shard(Shard part) {
      shard = part;
      return this;
    }

    /** Sets the seed of the order. Forks are kept apart by seed. */
    public Builder seed(long value) {
      seed = value;
      return this;
    }

    /** Says whether to run kept forks again. */
    public Builder fresh(boolean value) {
      fresh = value;
      return this;
    }

    /** Says whether to run beside another JMH. */
    public Builder sharedMachine(boolean value) {
      sharedMachine = value;
      return this;
    }

    /** Sets the threshold, and the benchmarks that are ignored or renamed. */
    public Builder comparison(CompareOptions options) {
      comparison = options;
      return this;
    }

    /** Returns the options. */
    public AbOptions build() {
      OptionalInt jmhForks = JmhArguments.parse(jmhArguments).forks();
      int count = forks.orElse(jmhForks.orElse(USUAL_FORKS));
      if (jmhForks.orElse(count) != count) {
        throw new IllegalArgumentException(
            "the forks are given twice, as " + count + " and as -f " + jmhForks.getAsInt());
      }
      return new AbOptions(
          count, jmhArguments, budgetSeconds, shard, seed, state, fresh, sharedMachine, comparison);
    }
  }
}
