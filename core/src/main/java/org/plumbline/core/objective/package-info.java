/** What optimizers minimize: the error, the penalties and the weight-noise regularizer. */
@NullMarked
package org.plumbline.core.objective;

import org.jspecify.annotations.NullMarked;
