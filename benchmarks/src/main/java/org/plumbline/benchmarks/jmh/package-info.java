/** The JMH benchmarks. Their names and parameters are API; their Java signatures are not. */
@NullMarked
package org.plumbline.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
