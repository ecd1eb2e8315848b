package org.plumbline.verification.papers;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;

/** An immutable polynomial in several variables, on which an {@link ExpectationSeries} ends. */
public final class Polynomial {
  private final int variables;
  private final Map<List<Integer>, Double> terms;

  private Polynomial(int variables, Map<List<Integer>, Double> terms) {
    this.variables = variables;
    this.terms = terms;
  }

  /** Returns c u₁^p₁ … uₙ^pₙ, which has as many variables as there are powers. */
  public static Polynomial monomial(double coefficient, int... powers) {
    Require.finite("coefficient", new double[] {coefficient});
    Require.atLeast("the number of variables", powers.length, 1);
    List<Integer> key =
        Arrays.stream(powers).mapToObj(power -> Require.atLeast("a power", power, 0)).toList();
    return new Polynomial(powers.length, Map.of(key, coefficient));
  }

  public int variables() {
    return variables;
  }

  /** Returns the highest total power of a term, counting terms whose coefficients cancelled. */
  public int degree() {
    return terms.keySet().stream()
        .mapToInt(p -> p.stream().reduce(0, Integer::sum))
        .max()
        .orElse(0);
  }

  public Polynomial plus(Polynomial other) {
    requireCount("variables", other.variables);
    Map<List<Integer>, Double> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((powers, coefficient) -> sum.merge(powers, coefficient, Double::sum));
    return new Polynomial(variables, sum);
  }

  public Polynomial times(Polynomial other) {
    requireCount("variables", other.variables);
    Map<List<Integer>, Double> product = new LinkedHashMap<>();
    for (var left : terms.entrySet()) {
      for (var right : other.terms.entrySet()) {
        List<Integer> powers =
            IntStream.range(0, variables)
                .mapToObj(k -> left.getKey().get(k) + right.getKey().get(k))
                .toList();
        product.merge(powers, left.getValue() * right.getValue(), Double::sum);
      }
    }
    return new Polynomial(variables, product);
  }

  /** Returns this polynomial with each variable replaced by the polynomial at its index. */
  public Polynomial compose(List<Polynomial> inner) {
    requireCount("polynomials", inner.size());
    int[] constant = new int[inner.get(0).variables];
    Polynomial sum = monomial(0, constant);
    for (var term : terms.entrySet()) {
      Polynomial product = monomial(term.getValue(), constant);
      for (int k = 0; k < variables; k++) {
        for (int power = 0; power < term.getKey().get(k); power++) {
          product = product.times(inner.get(k));
        }
      }
      sum = sum.plus(product);
    }
    return sum;
  }

  public double value(double[] point) {
    return derivative(point, new int[variables]);
  }

  /** Returns, at a point, the derivative of order {@code orders[k]} in each variable k. */
  public double derivative(double[] point, int[] orders) {
    Require.finite("point", point, variables);
    requireCount("orders", orders.length);
    Arrays.stream(orders).forEach(order -> Require.atLeast("an order", order, 0));
    double sum = 0;
    for (var term : terms.entrySet()) {
      double product = term.getValue();
      for (int k = 0; k < variables && product != 0; k++) {
        int power = term.getKey().get(k);
        for (int taken = 0; taken < orders[k]; taken++) {
          product *= power - taken;
        }
        product *= StrictMath.pow(point[k], Math.max(0, power - orders[k]));
      }
      sum += product;
    }
    return sum;
  }

  private void requireCount(String what, int count) {
    Require.that(count == variables, "there must be %s %s, not %s", variables, what, count);
  }
}
