/** Seeded random streams and progress, which every other package shares. */
@NullMarked
package org.plumbline.core;

import org.jspecify.annotations.NullMarked;
