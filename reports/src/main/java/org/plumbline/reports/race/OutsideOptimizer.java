package org.plumbline.reports.race;

import java.io.File;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.race.MeteredObjective;
import org.plumbline.benchmarks.race.OffClock;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Work;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.optimize.StoppingRule;
import org.plumbline.reports.process.LineProgram;
import org.plumbline.reports.process.ProgramException;
import org.plumbline.reports.process.Reply;

/**
 * An optimizer in another process, for one race. The judge sees the lowest point that it has asked
 * about. After a failure the process is ended, and the next run gets a new one.
 */
final class OutsideOptimizer implements Optimizer, OffClock, AutoCloseable {
  static final String SETTINGS = "outside";

  /** After so many timeouts in a row, the remaining runs are lost without a wait. */
  private static final int MOST_HANGS = 3;

  private final String name;
  private final List<String> command;
  private final Duration timeout;
  private @Nullable LineProgram program;
  private long uncharged;
  private long shortestWait = Long.MAX_VALUE;
  private int hangs;

  private OutsideOptimizer(String name, String command, Duration timeout) {
    this.name = name;
    this.command =
        File.separatorChar == '\\'
            ? List.of("cmd.exe", "/c", command)
            : List.of("/bin/sh", "-c", command);
    this.timeout = timeout;
  }

  /** Reads NAME=COMMAND. Nothing is started until the first run. */
  static OutsideOptimizer of(String option, Duration timeout) {
    String[] parts = option.split("=", 2);
    if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
      throw new IllegalArgumentException(
          "--outside takes NAME=COMMAND, not " + Excerpts.quote(option));
    }
    return new OutsideOptimizer(parts[0].strip(), parts[1], timeout);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String settings() {
    return SETTINGS;
  }

  @Override
  public long uncharged() {
    return uncharged;
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    if (hangs >= MOST_HANGS) {
      throw new IllegalStateException("it hung in " + MOST_HANGS + " runs in a row");
    }
    try {
      Result result = converse((MeteredObjective) objective, start, observer);
      hangs = 0;
      return result;
    } catch (RuntimeException e) {
      end();
      throw e;
    }
  }

  private Result converse(MeteredObjective objective, double[] start, Observer observer) {
    Answers answers = new Answers(objective, start);
    Map<String, Object> opening = new LinkedHashMap<>();
    opening.put("start", start);
    opening.put("budget", (long) objective.budget());
    if (answers.residualCount() > 0) {
      opening.put("residuals", answers.residualCount());
    }
    Reply request = exchange(opening);
    while (!request.has("result")) {
      if (objective.spent() >= objective.budget()) {
        program().send(Map.of("stop", true));
        return result(answers.lowest(), StopReason.BUDGET, answers);
      }
      Map<String, Object> reply = answers.to(request);
      observer.proceed(answers.improvements(), answers.lowest(), Double.NaN);
      request = exchange(reply);
    }
    // It makes no claim, so the judge says whether this is a minimum.
    return result(request.numbers("result", start.length), StopReason.STALLED, answers);
  }

  private static Result result(double[] point, StopReason reason, Answers answers) {
    return new Result(
        point, Double.NaN, Double.NaN, reason, answers.improvements(), Work.NONE, List.of());
  }

  /** Takes all but the program's own work off the clock. Its first wait includes its start. */
  private Reply exchange(Map<String, Object> message) {
    boolean starting = program == null;
    long began = System.nanoTime();
    try {
      Reply reply = program().ask(message);
      long wait = System.nanoTime() - began;
      shortestWait = Math.min(shortestWait, wait);
      long own =
          reply.has("seconds")
              ? Math.round(1e9 * reply.number("seconds"))
              : starting ? 0 : wait - shortestWait;
      uncharged -= Math.max(0, Math.min(wait, own));
      return reply;
    } catch (ProgramException e) {
      hangs = Duration.ofNanos(System.nanoTime() - began).compareTo(timeout) >= 0 ? hangs + 1 : 0;
      throw e;
    } finally {
      uncharged += System.nanoTime() - began;
    }
  }

  private LineProgram program() {
    if (program == null) {
      program = LineProgram.start(command, timeout);
    }
    return program;
  }

  /** Gives the program a moment to end by itself, and then ends it with its children. */
  @Override
  public void close() {
    try {
      if (program != null) {
        program.finish();
      }
    } catch (ProgramException afterItsLastRun) {
      // Every run has been judged, so a stray line changes nothing.
    } finally {
      end();
    }
  }

  private void end() {
    if (program != null) {
      program.close();
      program = null;
    }
  }
}
