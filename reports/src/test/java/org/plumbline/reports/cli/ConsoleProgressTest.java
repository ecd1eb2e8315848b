package org.plumbline.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Progress;

class ConsoleProgressTest {
  private final StringWriter text = new StringWriter();
  private final PrintWriter err = new PrintWriter(text);
  private long nanos;

  @Test
  void aLogGetsALineEveryFewSeconds() {
    Progress progress = new ConsoleProgress(err, () -> nanos);
    for (int done = 0; done <= 100; done++) {
      progress.update("folds", done, 100);
      nanos += 100_000_000;
    }
    assertThat(text.toString().lines())
        .containsExactly("folds: 20 of 100, about 8 s left", "folds: 70 of 100, about 3 s left");
  }

  @Test
  void anHourOfWorkFitsOnTwoScreens() {
    Progress progress = new ConsoleProgress(err, () -> nanos);
    for (int done = 0; done <= 3600; done++) {
      progress.update("forks", done, 0);
      nanos += 1_000_000_000;
    }
    assertThat(text.toString().lines()).startsWith("forks: 2").hasSizeBetween(60, 100);
  }
}
