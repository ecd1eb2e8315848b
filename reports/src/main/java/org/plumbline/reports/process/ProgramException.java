package org.plumbline.reports.process;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A program broke the protocol. The message names it, the request and the cause. */
public final class ProgramException extends UncheckedIOException {
  private static final long serialVersionUID = 1L;

  ProgramException(String message) {
    super(message, new IOException(message));
  }
}
