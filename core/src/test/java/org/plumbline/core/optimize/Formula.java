package org.plumbline.core.optimize;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A regression model such as {@code b1*exp(-b2*x)}, with its slopes by forward differentiation. */
final class Formula {
  /** Returns the value, and then the slope along each parameter. */
  interface Term {
    double[] at(double[] b, double[] inputs);
  }

  private final Deque<String> tokens = new ArrayDeque<>();

  private Formula(String text) {
    Pattern.compile("[\\w.]+|\\S")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .forEach(tokens::add);
  }

  static Term parse(String text) {
    return new Formula(text).sum();
  }

  private Term sum() {
    Term sum = product();
    while (next("+-")) {
      sum = binary(tokens.pop(), sum, product());
    }
    return sum;
  }

  private Term product() {
    Term product = power();
    while (next("*/")) {
      product = binary(tokens.pop(), product, power());
    }
    return product;
  }

  private Term power() {
    if (next("-")) {
      return binary(tokens.pop(), (b, inputs) -> new double[b.length + 1], power());
    }
    Term base = atom(tokens.pop());
    return next("^") ? binary(tokens.pop(), base, power()) : base;
  }

  private Term atom(String token) {
    if (token.equals("(")) {
      Term inner = sum();
      tokens.pop();
      return inner;
    }
    if (next("(")) {
      return function(token, atom(tokens.pop()));
    }
    int k = token.startsWith("b") ? Integer.parseInt(token.substring(1)) : 0;
    int input = "xz".indexOf(token);
    double constant = token.matches("[\\d.]+") ? Double.parseDouble(token) : Math.PI;
    return (b, inputs) -> {
      double[] out = new double[b.length + 1];
      out[k] = 1;
      out[0] = k > 0 ? b[k - 1] : input >= 0 ? inputs[input] : constant;
      return out;
    };
  }

  private boolean next(String choices) {
    return !tokens.isEmpty() && choices.contains(tokens.peek());
  }

  private static Term function(String name, Term argument) {
    return (b, inputs) -> {
      double[] a = argument.at(b, inputs);
      double u = a[0];
      return switch (name) {
        case "exp" -> chain(StrictMath.exp(u), StrictMath.exp(u), a, 0, a);
        case "sin" -> chain(StrictMath.sin(u), StrictMath.cos(u), a, 0, a);
        case "cos" -> chain(StrictMath.cos(u), -StrictMath.sin(u), a, 0, a);
        case "atan" -> chain(StrictMath.atan(u), 1 / (1 + u * u), a, 0, a);
        default -> throw new IllegalArgumentException(name);
      };
    };
  }

  private static Term binary(String operator, Term left, Term right) {
    return (b, inputs) -> {
      double[] p = left.at(b, inputs);
      double[] q = right.at(b, inputs);
      double u = p[0];
      double v = q[0];
      return switch (operator) {
        case "+" -> chain(u + v, 1, p, 1, q);
        case "-" -> chain(u - v, 1, p, -1, q);
        case "*" -> chain(u * v, v, p, u, q);
        case "/" -> chain(u / v, 1 / v, p, -u / v / v, q);
        default -> {
          double power = StrictMath.pow(u, v);
          double byExponent = u > 0 ? power * StrictMath.log(u) : 0;
          yield chain(power, v * StrictMath.pow(u, v - 1), p, byExponent, q);
        }
      };
    };
  }

  private static double[] chain(double value, double byP, double[] p, double byQ, double[] q) {
    for (int k = 1; k < p.length; k++) {
      p[k] = byP * p[k] + byQ * q[k];
    }
    p[0] = value;
    return p;
  }
}
