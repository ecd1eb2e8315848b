package org.plumbline.reports.race;

import java.util.stream.Stream;
import org.plumbline.reports.cli.CommandRun;

/** Runs the race command in this process. */
public final class RaceRuns {
  private RaceRuns() {}

  /** Runs a race without its warm-up: the options as typed, and then any further arguments. */
  public static CommandRun race(String options, Object... more) {
    Stream<String> words = Stream.of(("--warm-up 0 " + options).split(" "));
    return CommandRun.of(new RaceCommand(), Stream.concat(words, Stream.of(more)).toArray());
  }
}
