/** A one-hidden-layer network's shape, and its patterns. */
@NullMarked
package org.plumbline.core.network;

import org.jspecify.annotations.NullMarked;
