package org.plumbline.reports.cli;

import java.io.PrintWriter;
import java.util.function.LongSupplier;
import org.plumbline.core.Progress;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.PlainText;

/**
 * Progress on standard error, as a plain line every few seconds, and less often the longer the work
 * runs. Work that is soon over prints nothing. A total of zero or less means that it is unknown.
 */
public final class ConsoleProgress implements Progress {
  private static final long SECOND = 1_000_000_000L;

  private final PrintWriter err;
  private final LongSupplier clock;
  private final long start;
  private String currentTask = "";
  private long taskStart;
  private long doneAtStart;
  private long nextLine;

  ConsoleProgress(PrintWriter err, LongSupplier clock) {
    this.err = err;
    this.clock = clock;
    this.start = clock.getAsLong();
    this.nextLine = start + 2 * SECOND;
  }

  /** Returns a listener that writes to a command's {@code spec.commandLine().getErr()}. */
  public static Progress on(PrintWriter err) {
    return new ConsoleProgress(err, System::nanoTime);
  }

  @Override
  public synchronized void update(String task, long done, long total) {
    long now = clock.getAsLong();
    if (!task.equals(currentTask) || done < doneAtStart) {
      currentTask = task;
      taskStart = now;
      doneAtStart = done;
    }
    if (now - nextLine < 0) {
      return;
    }
    nextLine = now + Math.max(5 * SECOND, Math.min(60 * SECOND, (now - start) / 10));
    String line = PlainText.line(task) + ": " + Numbers.count(done);
    if (total > 0) {
      line += " of " + Numbers.count(total);
    }
    if (done > doneAtStart && done < total && now - taskStart >= SECOND) {
      double left =
          Math.ceil((double) (now - taskStart) / SECOND * (total - done) / (done - doneAtStart));
      line += ", about " + (left < 60 ? (long) left + " s" : Numbers.duration(left)) + " left";
    }
    err.println(line);
  }
}
