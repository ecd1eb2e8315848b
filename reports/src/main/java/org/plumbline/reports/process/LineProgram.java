package org.plumbline.reports.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Someone's program, which answers each line on its standard input with one JSON object on a line
 * of its standard output. Its standard error passes through, and blank lines are skipped.
 *
 * <pre>{@code
 * try (LineProgram program = LineProgram.start(command, timeout)) {
 *   double value = program.ask("{\"x\":[1]}").number("value");
 *   program.finish();
 * }
 * }</pre>
 *
 * <p>Whatever the program does wrong becomes a {@link ProgramException}. Closing ends the program
 * and all that it started, and so does Ctrl-C. One thread at a time may ask.
 */
public final class LineProgram implements AutoCloseable {
  /** The longest reply, in bytes: room for a million numbers at full precision, twice over. */
  public static final int LONGEST_LINE = 64 << 20;

  private static final long POLL_MILLIS = 200;

  /** How long a program gets to end by itself, once its input or its output has closed. */
  private static final long GRACE_MILLIS = 2000;

  private enum Kind {
    LINE,
    TOO_LONG,
    END
  }

  private record Output(Kind kind, String text) {}

  private final String name;
  private final Duration timeout;
  private final ProcessTree tree;
  private final Process process;
  private final BlockingQueue<Output> outputs = new ArrayBlockingQueue<>(1);

  // A pipe can block either way, so neither end is touched by the thread that keeps the time.
  private final ExecutorService reader = daemon("plumbline-program-reader");
  private final ExecutorService writer = daemon("plumbline-program-writer");
  private volatile boolean midLine;
  private long requests;

  private LineProgram(String name, Duration timeout, ProcessTree tree, Process process) {
    this.name = name;
    this.timeout = timeout;
    this.tree = tree;
    this.process = process;
    reader.execute(this::readLines);
  }

  /**
   * Starts a program.
   *
   * @param timeout how long each reply may take; the first includes the program's start
   */
  public static LineProgram start(List<String> command, Duration timeout) {
    if (command.isEmpty() || timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("a program and a timeout above 0 are needed");
    }
    ProcessTree tree = new ProcessTree();
    try {
      return new LineProgram(
          Reply.quote(String.join(" ", command)), timeout, tree, tree.start(command));
    } catch (IOException e) {
      tree.close();
      throw new ProgramException(
          "cannot start " + Reply.quote(command.get(0)) + ": " + e.getMessage());
    }
  }

  /** Sends one line, which holds no line break, and returns the reply. */
  public Reply ask(String request) {
    Output early = outputs.peek();
    if (requests > 0 && early != null && early.kind() == Kind.LINE) {
      throw extra(early);
    }
    requests++;
    byte[] bytes = (request + "\n").getBytes(UTF_8);
    writer.execute(() -> write(bytes));
    try {
      Output output = await();
      if (requests == 1) {
        tree.noteDescendants();
      }
      return switch (output.kind()) {
        case LINE -> Reply.parse(place(), output.text());
        case TOO_LONG -> throw fault("it printed a line of over " + (LONGEST_LINE >> 20) + " MB");
        case END -> throw ended();
      };
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** Returns how many lines have been sent. */
  public long requests() {
    return requests;
  }

  /**
   * Closes the program's input and gives it a moment to end. It fails if the program printed more
   * replies than it was asked for, since they may then have been paired with the wrong requests.
   */
  public void finish() {
    tree.noteDescendants();
    writer.execute(this::closeInput);
    try {
      Output output = outputs.poll(GRACE_MILLIS, TimeUnit.MILLISECONDS);
      if (output != null && output.text().startsWith("{")) {
        throw extra(output);
      }
      process.waitFor(output == null ? 0 : GRACE_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  /** Ends the program and all that it started. */
  @Override
  public void close() {
    tree.close();
    reader.shutdownNow();
    if (!writer.isShutdown()) {
      writer.execute(this::closeInput);
      writer.shutdown();
    }
  }

  private Output await() throws InterruptedException {
    long begun = System.nanoTime();
    while (true) {
      boolean alive = process.isAlive();
      Output output = outputs.poll(alive ? POLL_MILLIS : GRACE_MILLIS, TimeUnit.MILLISECONDS);
      if (output != null) {
        return output;
      }
      if (!alive) {
        // Something that the program started still holds its output open.
        throw ended();
      }
      tree.noteDescendants();
      if (Duration.ofNanos(System.nanoTime() - begun).compareTo(timeout) >= 0) {
        throw fault(
            "no reply within "
                + BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString()
                + " s. "
                + (midLine
                    ? "It must end each reply with a line break"
                    : "It must flush each reply")
                + "; if it is only slow, raise --timeout");
      }
    }
  }

  private ProgramException extra(Output output) {
    return fault(
        "it printed a second line for one request: "
            + Reply.quote(output.text())
            + ". Any other output belongs on standard error");
  }

  private ProgramException ended() throws InterruptedException {
    return fault(
        process.waitFor(GRACE_MILLIS, TimeUnit.MILLISECONDS)
            ? "it exited with status "
                + process.exitValue()
                + " before it replied. It must answer every line until its input closes"
            : "it closed its standard output before it replied");
  }

  private ProgramException fault(String cause) {
    return new ProgramException(place() + ": " + cause);
  }

  private String place() {
    return "program " + name + ", request " + requests;
  }

  private void write(byte[] bytes) {
    try {
      OutputStream input = process.getOutputStream();
      input.write(bytes);
      input.flush();
    } catch (IOException closed) {
      // The asking thread finds out why: the program has ended, or it stays silent.
    }
  }

  private void closeInput() {
    try {
      process.getOutputStream().close();
    } catch (IOException closed) {
      // The program has closed it first.
    }
  }

  private void readLines() {
    try {
      outputs.put(new Output(readUntilEnd(), ""));
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private Kind readUntilEnd() throws InterruptedException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 << 16];
    try (InputStream output = process.getInputStream()) {
      for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
        int from = 0;
        for (int at = 0; at < count; at++) {
          if (buffer[at] == '\n') {
            line.write(buffer, from, at - from);
            from = at + 1;
            deliver(line);
          }
        }
        line.write(buffer, from, count - from);
        midLine = line.size() > 0;
        if (line.size() > LONGEST_LINE) {
          return Kind.TOO_LONG;
        }
      }
    } catch (IOException closed) {
      return Kind.END;
    }
    deliver(line);
    return Kind.END;
  }

  private void deliver(ByteArrayOutputStream line) throws InterruptedException {
    String text = line.toString(UTF_8).strip();
    line.reset();
    if (!text.isEmpty()) {
      outputs.put(new Output(Kind.LINE, text));
    }
  }

  private static CancellationException interrupted() {
    Thread.currentThread().interrupt();
    return new CancellationException("interrupted");
  }

  private static ExecutorService daemon(String name) {
    return Executors.newSingleThreadExecutor(
        task -> {
          Thread thread = new Thread(task, name);
          thread.setDaemon(true);
          return thread;
        });
  }
}
