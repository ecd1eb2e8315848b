package org.plumbline.reports.check;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import org.plumbline.reports.process.LineProgram;
import org.plumbline.reports.process.ProgramException;
import org.plumbline.reports.process.Reply;

/** A program that speaks the protocol of {@code check}, as a function and its gradient. */
final class ProgramFunction {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER).build();

  /** The most coordinates that a message spells out. */
  private static final int MOST_SHOWN = 8;

  private final LineProgram program;

  // One reply holds both the value and the gradient, so the last is kept.
  private double[] point;
  private double value;
  private double[] gradient;

  /** Asks for the point to be checked, which must be in the function's domain. */
  ProgramFunction(LineProgram program, double[] start) {
    this.program = program;
    Reply reply = program.ask(request(start));
    point = start.clone();
    value = reply.number("value");
    if (!Double.isFinite(value)) {
      throw reply.fault(
          "the value at the point is "
              + reply.json().get("value").asText()
              + ". Choose a point inside the function's domain");
    }
    gradient = reply.numbers("gradient", start.length);
  }

  double value(double[] x) {
    moveTo(x);
    return value;
  }

  double[] gradient(double[] x) {
    moveTo(x);
    return gradient.clone();
  }

  private void moveTo(double[] x) {
    if (Arrays.equals(x, point)) {
      return;
    }
    point = x.clone();
    value = Double.NaN;
    gradient = new double[x.length];
    Arrays.fill(gradient, Double.NaN);
    // JSON cannot carry a step that overflowed.
    if (!Arrays.stream(x).allMatch(Double::isFinite)) {
      return;
    }
    try {
      Reply reply = program.ask(request(x));
      value = reply.number("value");
      if (Double.isFinite(value)) {
        gradient = reply.numbers("gradient", x.length);
      }
    } catch (ProgramException e) {
      String shown = x.length <= MOST_SHOWN ? request(x) : "for a point near yours";
      throw new UncheckedIOException(
          e.getMessage()
              + ". The request was "
              + shown
              + "; if that is outside the function's domain, reply {\"value\":null}",
          new IOException(e));
    }
  }

  private static String request(double[] x) {
    try {
      return JSON.writeValueAsString(Map.of("x", x));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
