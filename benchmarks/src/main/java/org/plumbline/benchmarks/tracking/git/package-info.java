/** Builds git revisions in temporary worktrees. */
@NullMarked
package org.plumbline.benchmarks.tracking.git;

import org.jspecify.annotations.NullMarked;
