package org.plumbline.reports.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.plumbline.benchmarks.io.FileErrors;
import org.plumbline.reports.document.PlainText;
import picocli.CommandLine;

/** Puts what a command threw into one message. */
final class Failures {
  /** Opens the message of a failure that is Plumbline's own fault. */
  static final String INTERNAL = "internal error";

  private Failures() {}

  /** Prints the message, and the stack trace only if the property plumbline.trace is true. */
  static void report(Throwable failure, PrintWriter err) {
    err.println("plumbline: " + PlainText.line(describe(failure)));
    if (Boolean.getBoolean("plumbline.trace")) {
      failure.printStackTrace(err);
    }
  }

  static String describe(Throwable failure) {
    Throwable cause = failure.getCause();
    if (cause != null && onlyWraps(failure, cause)) {
      return describe(cause);
    }
    if (failure instanceof FileSystemException file) {
      return file.getFile() + ": " + FileErrors.reason(file);
    }
    if (failure instanceof OutOfMemoryError) {
      return "out of memory in a heap of "
          + (Runtime.getRuntime().maxMemory() >> 20)
          + " MB. Use a smaller input, or a larger heap, as with PLUMBLINE_OPTS=-Xmx8g.";
    }
    if (failure instanceof InterruptedException || failure instanceof CancellationException) {
      return "interrupted";
    }
    if (failure instanceof CharacterCodingException) {
      return "the input is not UTF-8 text";
    }
    if (failure instanceof IllegalArgumentException
        || failure instanceof IOException
        || failure instanceof UncheckedIOException) {
      return Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    }
    StackTraceElement[] frames = failure.getStackTrace();
    return INTERNAL
        + ": "
        + failure
        + (frames.length == 0 ? "" : " in " + frames[0])
        + ". PLUMBLINE_OPTS=-Dplumbline.trace=true shows more.";
  }

  private static boolean onlyWraps(Throwable failure, Throwable cause) {
    return failure instanceof CommandLine.ExecutionException
        || cause.toString().equals(failure.getMessage());
  }
}
