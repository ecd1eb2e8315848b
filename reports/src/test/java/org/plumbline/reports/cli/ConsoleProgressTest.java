package org.plumbline.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Progress;

class ConsoleProgressTest {
  private final StringWriter text = new StringWriter();
  private long nanos;

  private Stream<String> linesOf(int steps, int total, long nanosPerStep) {
    Progress progress = new ConsoleProgress(new PrintWriter(text), () -> nanos);
    for (int done = 0; done <= steps; done++) {
      progress.update("folds", done, total);
      nanos += nanosPerStep;
    }
    return text.toString().lines();
  }

  @Test
  void aLogGetsALineEveryFewSeconds() {
    assertThat(linesOf(100, 100, 100_000_000))
        .containsExactly("folds: 20 of 100, about 8 s left", "folds: 70 of 100, about 3 s left");
  }

  @Test
  void anHourOfWorkFitsOnTwoScreens() {
    assertThat(linesOf(3600, 0, 1_000_000_000)).startsWith("folds: 2").hasSizeBetween(60, 100);
  }
}
