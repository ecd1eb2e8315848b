package org.plumbline.reports.process;

import static org.plumbline.reports.process.Quantity.GRADIENT;
import static org.plumbline.reports.process.Quantity.HESSIAN;
import static org.plumbline.reports.process.Quantity.HVP;
import static org.plumbline.reports.process.Quantity.JACOBIAN;
import static org.plumbline.reports.process.Quantity.VALUE;
import static org.plumbline.reports.process.Quantity.VALUES;
import static org.plumbline.reports.process.Quantity.VJP;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program that answers {@code {"x":[...]}}, as a function with its derivatives. Outside its
 * domain every number is NaN. One thread at a time may call it.
 *
 * <p>A reply serves each of its quantities once. So a gradient and then the value at one point take
 * one request, while asking twice for the same thing really asks the program twice.
 */
public final class ProgramFunction {
  /** The most coordinates that a message spells out. */
  private static final int MOST_SHOWN = 8;

  private final Conversation program;
  private final Offer offer;
  private final Set<Quantity> given = EnumSet.noneOf(Quantity.class);
  private final int rows;
  private final List<String> unusedKeys = new ArrayList<>();

  /** A reply, and what it holds that nobody has read. */
  private record Unread(double[] point, Reply reply, Set<Quantity> quantities) {}

  private @Nullable Unread unread;
  private long requests = 1;

  /** Asks about a first point, which must be in the function's domain. */
  public ProgramFunction(Conversation program, double[] start) {
    this(program, start, program.ask(Map.of("x", start)));
  }

  /** Goes on from the reply about a first point. */
  public ProgramFunction(Conversation program, double[] start, Reply first) {
    this.program = program;
    offer = Offer.of(first, start.length);
    unread = new Unread(start.clone(), first, contents(first));
    given.addAll(contents(first));
    given.addAll(offer.wants());
    given.removeIf(product -> isProduct(product) && !offer.wants().contains(product));
    boolean vector = gives(JACOBIAN) || gives(VJP);
    if (!vector || gives(GRADIENT)) {
      if (!first.has(VALUE.key()) && first.has(VALUES.key())) {
        throw first.fault("the reply has \"values\", so it needs a \"jacobian\"");
      }
      requireFinite(first, "the value", first.number(VALUE.key()));
    }
    if (!gives(GRADIENT) && (!vector || gives(HESSIAN) || gives(HVP))) {
      first.numbers(GRADIENT.key(), start.length);
    }
    first.json().fieldNames().forEachRemaining(unusedKeys::add);
    unusedKeys.remove("protocol");
    given.stream().filter(q -> vector || q != VALUES).forEach(q -> unusedKeys.remove(q.key()));
    rows = vector ? first.length(VALUES.key()) : 0;
    if (vector) {
      if (rows == 0) {
        throw first.fault("\"values\" is empty");
      }
      double[] values = first.numbers(VALUES.key(), rows);
      for (int row = 0; row < rows; row++) {
        if (!Double.isFinite(values[row])) {
          requireFinite(first, "\"values\"[" + row + "]", values[row]);
        }
      }
    }
  }

  /** Returns whether the first reply held the quantity, or offered it. */
  public boolean gives(Quantity quantity) {
    return given.contains(quantity);
  }

  /** Returns the first reply's keys that are never read, such as a misspelt derivative. */
  public List<String> unusedKeys() {
    return List.copyOf(unusedKeys);
  }

  /** Returns what the program opted in to. */
  public Offer offer() {
    return offer;
  }

  /** Returns the count of the values, which is 0 unless the program gives their Jacobian. */
  public int rows() {
    return rows;
  }

  /** Returns f(x). */
  public double value(double[] x) {
    return get(VALUE, x, null, reply -> reply.number(VALUE.key()), () -> Double.NaN);
  }

  /** Returns ∇f(x). */
  public double[] gradient(double[] x) {
    return vector(GRADIENT, x, null, x.length);
  }

  /** Returns the rows of ∇²f(x). */
  public double[][] hessian(double[] x) {
    return matrix(HESSIAN, x, x.length);
  }

  /** Returns ∇²f(x) d, from a program that gives {@link Quantity#HVP}. */
  public double[] hessianVector(double[] x, double[] d) {
    return vector(HVP, x, d, x.length);
  }

  /** Returns the values r(x). */
  public double[] values(double[] x) {
    return vector(VALUES, x, null, rows);
  }

  /** Returns the Jacobian J(x), with a row for each value. */
  public double[][] jacobian(double[] x) {
    return matrix(JACOBIAN, x, rows);
  }

  /** Returns uᵀJ(x), from a program that gives {@link Quantity#VJP}. */
  public double[] vectorJacobian(double[] x, double[] u) {
    return vector(VJP, x, u, x.length);
  }

  private double[] vector(Quantity quantity, double[] x, double @Nullable [] factor, int length) {
    return get(quantity, x, factor, r -> r.numbers(quantity.key(), length), () -> nan(length));
  }

  private double[][] matrix(Quantity quantity, double[] x, int height) {
    return get(
        quantity,
        x,
        null,
        reply -> reply.matrix(quantity.key(), height, x.length),
        () -> Stream.generate(() -> nan(x.length)).limit(height).toArray(double[][]::new));
  }

  private <T> T get(
      Quantity quantity,
      double[] x,
      double @Nullable [] factor,
      Function<Reply, T> read,
      Supplier<T> outside) {
    Unread known = unread;
    if (known != null
        && (factor != null
            || !known.quantities().contains(quantity)
            || !Arrays.equals(x, known.point()))) {
      known = null;
    }
    // JSON cannot carry a step that overflowed.
    if (known == null && !isFinite(x)) {
      return outside.get();
    }
    try {
      Reply reply = known == null ? ask(quantity, x, factor) : known.reply();
      Set<Quantity> rest = known == null ? contents(reply) : known.quantities();
      rest.remove(quantity);
      unread = rest.isEmpty() ? null : new Unread(x.clone(), reply, rest);
      return isOutside(reply) ? outside.get() : read.apply(reply);
    } catch (ProgramException e) {
      if (requests == 1) {
        throw e;
      }
      throw new ProgramException(
          e.getMessage()
              + ". The request was for "
              + (x.length <= MOST_SHOWN ? "x = " + Arrays.toString(x) : "a point near yours")
              + "; if that is outside the function's domain, reply {\"value\":null}");
    }
  }

  private Reply ask(Quantity quantity, double[] x, double @Nullable [] factor) {
    unread = null;
    Map<String, Object> request = new LinkedHashMap<>();
    request.put("x", x);
    if (offer.wants().contains(quantity)) {
      request.put("want", quantity.key());
    }
    if (factor != null) {
      request.put("vector", factor);
    }
    requests++;
    return program.ask(request, offer.binary());
  }

  private static Set<Quantity> contents(Reply reply) {
    Set<Quantity> quantities = EnumSet.allOf(Quantity.class);
    quantities.removeIf(quantity -> !reply.json().hasNonNull(quantity.key()));
    return quantities;
  }

  private static boolean isOutside(Reply reply) {
    return reply.has(VALUE.key())
        ? !Double.isFinite(reply.number(VALUE.key()))
        : reply.json().path(VALUES.key()).isNull();
  }

  private static void requireFinite(Reply first, String what, double number) {
    if (!Double.isFinite(number)) {
      throw first.fault(
          what
              + " at the point is "
              + (first.json().path(VALUE.key()).isNull() ? "null" : number)
              + ". Choose a point inside the function's domain");
    }
  }

  private static boolean isProduct(Quantity quantity) {
    return quantity == VJP || quantity == HVP;
  }

  private static boolean isFinite(double[] x) {
    for (double coordinate : x) {
      if (!Double.isFinite(coordinate)) {
        return false;
      }
    }
    return true;
  }

  private static double[] nan(int length) {
    double[] numbers = new double[length];
    Arrays.fill(numbers, Double.NaN);
    return numbers;
  }
}
