package org.plumbline.reports.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.plumbline.core.Progress;

class ConsoleProgressTest {
  private final StringWriter text = new StringWriter();
  private final StatusWriter err = new StatusWriter(text);
  private long nanos;

  @Test
  void aLogGetsALineEveryFewSeconds() {
    Progress progress = new ConsoleProgress(err, false, () -> nanos);
    for (int done = 0; done <= 100; done++) {
      progress.update("folds", done, 100);
      nanos += 100_000_000;
    }
    assertThat(text.toString().lines())
        .containsExactly("folds: 20 of 100, about 8 s left", "folds: 70 of 100, about 3 s left");
  }

  @Test
  void onATerminalAMessageWipesTheBarFirst() {
    Progress progress = new ConsoleProgress(err, true, () -> nanos);
    nanos = 1_000_000_000;
    progress.update("a", 1, 2);
    err.print("note");
    String bar = "[########--------] a: 1 of 2";
    assertThat(text).hasToString("\r" + bar + "\r" + " ".repeat(bar.length()) + "\rnote");
  }
}
