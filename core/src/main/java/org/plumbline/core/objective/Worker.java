package org.plumbline.core.objective;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.network.Network;

/** One thread's passes and scratch rows for the sums that an optimizer asks for at every step. */
final class Worker {
  /** What to sum over the patterns. */
  enum Job {
    VALUE,
    GRADIENT,
    CURVATURE
  }

  final Workspace space;
  final Activity spare;
  final BackwardPass backward;
  final @Nullable NoisePass noisePass;
  final Sums sums;

  /** The slot of the gradient's first entry. */
  final int gradientSlot;

  private final ActivityCache cache;
  private @Nullable DirectionalPass directional;
  private @Nullable NoiseCurvature noiseCurvature;

  Worker(NetworkObjective objective, ActivityCache cache, Workspace space) {
    this.cache = cache;
    WeightNoise noise = objective.noise();
    this.space = space;
    spare = new Activity(space, cache.blocks[0], objective.hasError());
    backward = new BackwardPass(space);
    noisePass = noise.isNone() ? null : noisePass(space, backward, noise);
    gradientSlot = Sums.SCALARS + (noisePass == null ? 0 : noisePass.slots());
    sums = new Sums(space.kernel, gradientSlot + space.weights.length);
  }

  private static NoisePass noisePass(Workspace space, BackwardPass backward, WeightNoise noise) {
    if (!space.linear || !noise.isPerLayer()) {
      return new GeneralNoisePass(space, backward, noise);
    }
    Network network = space.network;
    return new LayerNoisePass(
        space,
        backward,
        noise.level(network, network.hiddenRow(0), 0),
        noise.level(network, network.outputRow(0), 0));
  }

  /** Returns the number of slots that a job fills. */
  int slots(Job job) {
    return switch (job) {
      case VALUE -> gradientSlot;
      case GRADIENT -> gradientSlot + space.weights.length;
      case CURVATURE -> Sums.SCALARS;
    };
  }

  /** Reads the weights and the direction, before the job's first block. */
  void prepare(Job job) {
    if (job != Job.CURVATURE) {
      backward.bind();
      if (noisePass != null) {
        noisePass.bind();
      }
    } else if (noisePass != null) {
      if (noiseCurvature == null) {
        noiseCurvature = noisePass.newCurvature();
      }
      noiseCurvature.bind();
    }
  }

  Activity activity(int block) {
    return cache.get(block, space, spare);
  }

  DirectionalPass directional() {
    if (directional == null) {
      directional = new DirectionalPass(space);
    }
    return directional;
  }

  /** Adds one block to {@link #sums}. */
  void add(Job job, Activity activity) {
    if (job == Job.CURVATURE) {
      addCurvature(activity);
      return;
    }
    activity.addError(space, sums);
    if (job == Job.VALUE) {
      if (noisePass != null) {
        noisePass.addValue(activity, sums);
      }
    } else if (noisePass != null) {
      noisePass.addGradient(activity, sums, gradientSlot);
    } else {
      backward.add(activity, activity.residuals, backward.plainStep, sums, gradientSlot);
    }
  }

  private void addCurvature(Activity activity) {
    DirectionalPass along = directional();
    along.run(activity);
    along.addCurvature(activity, sums);
    if (noiseCurvature != null) {
      noiseCurvature.add(activity, along, sums);
    }
  }
}
