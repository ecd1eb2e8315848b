/** The papers' experiments, each with the claims that it judges. It is not API. */
@NullMarked
package org.plumbline.verification.papers.experiments;

import org.jspecify.annotations.NullMarked;
