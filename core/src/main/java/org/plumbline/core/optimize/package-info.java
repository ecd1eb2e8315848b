/** BPQ and its rivals, behind one interface. */
@NullMarked
package org.plumbline.core.optimize;

import org.jspecify.annotations.NullMarked;
