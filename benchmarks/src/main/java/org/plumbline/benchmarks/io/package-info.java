/** Files and processes, as every command handles them. */
@NullMarked
package org.plumbline.benchmarks.io;

import org.jspecify.annotations.NullMarked;
