/** From rows of data to a fitted model and its JSON form. */
@NullMarked
package org.plumbline.core.train;

import org.jspecify.annotations.NullMarked;
