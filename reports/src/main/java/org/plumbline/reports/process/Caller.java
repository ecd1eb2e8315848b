package org.plumbline.reports.process;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * The program that started this one, and speaks the protocol on our standard input and output. It
 * has no time limit, since its user may be in a debugger.
 */
public final class Caller implements Conversation {
  private final MessageStream stream;

  /** Talks over the given streams, which it never closes. */
  public Caller(InputStream in, OutputStream out) {
    stream = new MessageStream(in, out);
  }

  /**
   * {@inheritDoc}
   *
   * @throws CancellationException if the caller has gone, or replies {@code {"stop":true}}
   */
  @Override
  public Reply ask(Map<String, ?> request, boolean binary) {
    return exchange(request, binary)
        .filter(reply -> !reply.has("stop"))
        .orElseThrow(() -> new CancellationException("the check was stopped"));
  }

  /** Sends a message, and returns the next one unless the caller has gone. */
  public Optional<Reply> exchange(Map<String, ?> message, boolean binary) {
    try {
      stream.write(message, binary);
      JsonNode next = stream.read();
      return next == null ? Optional.empty() : Optional.of(new Reply("the function", next));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
