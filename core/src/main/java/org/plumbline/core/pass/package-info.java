/**
 * The passes of a network over blocks of patterns, each written once over a layer. Not API: it may
 * change in any release.
 *
 * <p>Layer l has the weights W, the inputs x with a leading 1, the net inputs u = W x and the
 * values y = s(u). W* is W without its biases. The last layer's weights are also called V, and its
 * net inputs a. C is the error's Hessian in a. docs/mathematics.md gives each formula.
 */
@NullMarked
package org.plumbline.core.pass;

import org.jspecify.annotations.NullMarked;
