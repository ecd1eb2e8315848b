package org.plumbline.verification.derivative;

/**
 * One step of the Taylor test along a direction d. As the step t shrinks, the remainder falls as t²
 * if the gradient g is right, and only as t if it is wrong, until rounding takes over.
 *
 * @param change |f(x + t d) − f(x)|
 * @param remainder |f(x + t d) − f(x) − t g·d|
 */
public record TaylorPoint(double step, double change, double remainder) {}
