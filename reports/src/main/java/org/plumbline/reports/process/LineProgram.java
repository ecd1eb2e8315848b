package org.plumbline.reports.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.plumbline.benchmarks.io.Excerpts;
import org.plumbline.benchmarks.io.ProcessTree;

/**
 * Someone's program, which answers each line on its standard input with one JSON object on a line
 * of its standard output. Its standard error passes through, and blank lines are skipped.
 *
 * <pre>{@code
 * try (LineProgram program = LineProgram.start(command, timeout)) {
 *   double value = program.ask(Map.of("x", point)).number("value");
 *   program.finish();
 * }
 * }</pre>
 *
 * <p>Whatever the program does wrong becomes a {@link ProgramException}. Closing ends the program
 * and all that it started, and so does Ctrl-C. One thread at a time may ask.
 */
public final class LineProgram implements Conversation, AutoCloseable {
  private static final long POLL_MILLIS = 200;

  /** How long a program gets to end by itself, once its input or its output has closed. */
  private static final long GRACE_MILLIS = 2000;

  /** A message, or what was wrong with one, or with neither the end of the output. */
  private record Output(@Nullable JsonNode message, @Nullable String fault) {}

  private interface Write {
    void run() throws IOException;
  }

  private final String name;
  private final Duration timeout;
  private final ProcessTree tree;
  private final Process process;
  private final MessageStream stream;
  private final BlockingQueue<Output> outputs = new ArrayBlockingQueue<>(1);

  // A pipe can block either way, so neither end is touched by the thread that keeps the time.
  private final ExecutorService reader = daemon("plumbline-program-reader");
  private final ExecutorService writer = daemon("plumbline-program-writer");
  private long requests;

  private LineProgram(String name, Duration timeout, ProcessTree tree, Process process) {
    this.name = name;
    this.timeout = timeout;
    this.tree = tree;
    this.process = process;
    stream = new MessageStream(process.getInputStream(), process.getOutputStream());
    reader.execute(this::readAll);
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
          Excerpts.quote(String.join(" ", command)),
          timeout,
          tree,
          tree.start(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT)));
    } catch (IOException e) {
      tree.close();
      throw new ProgramException(
          "cannot start " + Excerpts.quote(command.get(0)) + ": " + e.getMessage());
    }
  }

  /** Sends one line of JSON, which holds no line break, and returns the reply. */
  public Reply ask(String request) {
    return exchange(() -> stream.writeLine(request.getBytes(UTF_8)));
  }

  @Override
  public Reply ask(Map<String, ?> request, boolean binary) {
    return exchange(() -> stream.write(request, binary));
  }

  /** Sends a message that gets no reply. It is written later, so leave its arrays as they are. */
  public void send(Map<String, ?> message) {
    write(() -> stream.write(message, false));
  }

  private Reply exchange(Write request) {
    if (requests > 0) {
      refuseExtra(outputs.peek());
    }
    requests++;
    write(request);
    try {
      Output output = await();
      if (requests == 1) {
        tree.noteDescendants();
      }
      if (output.message() != null) {
        return new Reply(place(), output.message());
      }
      throw output.fault() == null ? ended() : fault(output.fault());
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
      refuseExtra(output);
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
                + (stream.isMidMessage()
                    ? "It must end each reply with a line break, and send binary arrays whole"
                    : "It must flush each reply")
                + "; if it is only slow, raise --timeout");
      }
    }
  }

  private void refuseExtra(@Nullable Output output) {
    if (output != null && output.message() != null) {
      throw fault(
          "it printed a second line for one request: "
              + Excerpts.quote(output.message().toString())
              + ". Any other output belongs on standard error");
    }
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

  private void write(Write write) {
    writer.execute(
        () -> {
          try {
            write.run();
          } catch (IOException closed) {
            // The asking thread finds out why: the program has ended, or it stays silent.
          }
        });
  }

  private void closeInput() {
    try {
      process.getOutputStream().close();
    } catch (IOException closed) {
      // The program has closed it first.
    }
  }

  private void readAll() {
    try {
      Output output;
      do {
        output = read();
        outputs.put(output);
      } while (output.message() != null || output.fault() != null);
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private Output read() {
    try {
      return new Output(stream.read(), null);
    } catch (ProgramException e) {
      return new Output(null, e.getMessage());
    } catch (IOException closed) {
      return new Output(null, null);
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
