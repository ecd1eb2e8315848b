/** A network's layers and unit functions, and its patterns. */
@NullMarked
package org.plumbline.core.network;

import org.jspecify.annotations.NullMarked;
