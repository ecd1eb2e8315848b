package org.plumbline.core.objective;

/** The second derivative of a noise term along the workspace's direction. */
interface NoiseCurvature {
  /** Reads the workspace's weights and direction. */
  void bind();

  /** Adds the block's share, after the directional pass has run on it. */
  void add(Activity activity, DirectionalPass along, Sums sums);
}
