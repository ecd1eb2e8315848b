/** Gaussian radial basis function networks and their regularizer. */
@NullMarked
package org.plumbline.core.rbf;

import org.jspecify.annotations.NullMarked;
