package org.plumbline.reports.cli;

import java.io.PrintWriter;
import java.util.function.LongSupplier;
import org.plumbline.core.Progress;
import org.plumbline.reports.document.Numbers;

/**
 * Progress on standard error: one redrawn line on a terminal, and a plain line every few seconds in
 * a log. Work that is soon over prints nothing. A total of zero or less means that it is unknown.
 */
public final class ConsoleProgress implements Progress {
  private static final long SECOND = 1_000_000_000L;
  private static final int LINE_WIDTH = 79;
  private static final int BAR_WIDTH = 16;

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier clock;
  private String currentTask = "";
  private long taskStart;
  private long doneAtStart;
  private long nextShow;

  ConsoleProgress(PrintWriter err, boolean terminal, LongSupplier clock) {
    this.err = err;
    this.terminal = terminal;
    this.clock = clock;
    this.taskStart = clock.getAsLong();
    this.nextShow = taskStart + (terminal ? SECOND / 2 : 2 * SECOND);
  }

  /** Returns a listener that writes to a command's {@code spec.commandLine().getErr()}. */
  public static Progress on(PrintWriter err) {
    // Java cannot ask whether standard error is a terminal, so the launcher tells it.
    return new ConsoleProgress(
        err, "1".equals(System.getenv("PLUMBLINE_TERMINAL")), System::nanoTime);
  }

  @Override
  public synchronized void update(String task, long done, long total) {
    long now = clock.getAsLong();
    if (!task.equals(currentTask) || done < doneAtStart) {
      currentTask = task;
      taskStart = now;
      doneAtStart = done;
    }
    if (terminal && err instanceof StatusWriter status) {
      if (total > 0 && done >= total) {
        status.clearStatus();
      } else if (now - nextShow >= 0) {
        nextShow = now + SECOND / 10;
        String line = bar(done, total) + describe(done, total, now);
        status.showStatus(line.substring(0, Math.min(line.length(), LINE_WIDTH)));
      }
    } else if (now - nextShow >= 0) {
      nextShow = now + 5 * SECOND;
      err.println(describe(done, total, now));
    }
  }

  private static String bar(long done, long total) {
    if (total <= 0) {
      return "";
    }
    int filled = (int) (BAR_WIDTH * (double) Math.max(0, done) / total);
    return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] ";
  }

  private String describe(long done, long total, long now) {
    String line = currentTask + ": " + Numbers.count(done);
    if (total <= 0) {
      return line;
    }
    line += " of " + Numbers.count(total);
    if (done > doneAtStart && done < total && now - taskStart >= SECOND) {
      double left =
          Math.ceil((double) (now - taskStart) / SECOND * (total - done) / (done - doneAtStart));
      line += ", about " + (left < 60 ? (long) left + " s" : Numbers.duration(left)) + " left";
    }
    return line;
  }
}
