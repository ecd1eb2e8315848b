/** The error under noisy or rounded weights, and training with injected noise. */
@NullMarked
package org.plumbline.core.noise;

import org.jspecify.annotations.NullMarked;
