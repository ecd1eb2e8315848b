package org.plumbline.reports.process;

import java.util.Map;

/** The asking side of the protocol. Whatever the other side does wrong is a ProgramException. */
public interface Conversation {
  /**
   * Sends a request and returns the reply.
   *
   * @param request numbers, texts, {@code double[]} and {@code double[][]}, by key
   * @param binary whether each {@code double[]} goes as bytes, which the other side must accept
   */
  Reply ask(Map<String, ?> request, boolean binary);

  /** Sends a request as plain JSON, in which NaN and the infinities become null. */
  default Reply ask(Map<String, ?> request) {
    return ask(request, false);
  }
}
