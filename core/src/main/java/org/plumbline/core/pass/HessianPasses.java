package org.plumbline.core.pass;

import static org.plumbline.core.kernel.internal.Kernel.ONE;

import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.pass.Worker.Job;

/** The parts of E's exact Hessian that cost O(N) for a pattern. */
public final class HessianPasses extends Pass {
  private final Worker worker;

  private final int slot;
  private final double[] totals;
  private final Tangent along;
  private final Backward backward;
  private final Jet signals;
  private @Nullable OneHiddenLayer shallow;

  HessianPasses(Worker worker) {
    super(worker);
    this.worker = worker;
    slot = worker.gradientSlot;
    totals = new double[worker.slots(Job.GRADIENT)];
    along = new Tangent(worker, 1);
    backward = new Backward(along);
    signals = new Jet(kernel, Kernel.ZERO, Kernel.ZERO);
  }

  /** Returns dᵀ∇E = e · a'. */
  public double slope() {
    for (int block = 0; block < worker.cache.blocks.length; block++) {
      along.run(worker.forward(block));
      kernel.addDots(Worker.ERROR, along.at.residuals, along.nets[last].terms[1]);
    }
    worker.foldAll(totals);
    return totals[Worker.ERROR];
  }

  /** Writes the Hessian times the direction: the change of the backward pass of e. */
  public void product(double[] product) {
    bindWeights(1);
    for (int block = 0; block < worker.cache.blocks.length; block++) {
      along.run(worker.forward(block));
      along.expandSlopes();
      signals.terms[0] = along.at.residuals;
      signals.terms[1] = along.outputs.terms[1];
      backward.add(signals, slot);
    }
    read(product);
  }

  /** Returns what only the papers' experiments need, for one hidden layer. */
  public OneHiddenLayer shallow() {
    if (shallow == null) {
      shallow = new OneHiddenLayer();
    }
    bindWeights(0);
    shallow.gaussNewton.bind();
    return shallow;
  }

  private void read(double[] out) {
    worker.foldAll(totals);
    System.arraycopy(totals, slot, out, 0, out.length);
  }

  /** The Hessian's diagonal, and the gradient of its trace. Below, b = V*ᵀ e. */
  public final class OneHiddenLayer {
    private final Tangent point = new Tangent(worker, 0);
    private final GaussNewtonDiagonal gaussNewton = new GaussNewtonDiagonal(point, false);
    private final double[][] b = kernel.create(network.hidden());
    private final double[][] unitRows = kernel.create(network.hidden());
    private final double[][] unitRowsWithBias = Kernel.withBias(unitRows);
    private final double[][] outputRows = kernel.create(network.outputs());
    private final double[][] norms = new double[1][];
    private final Jet k = new Jet(kernel, Kernel.ZERO);
    private final double[][][] squares = {
      kernel.create(network.inputs() + 1), kernel.create(network.hidden() + 1)
    };

    /** H_j x_i², with b_j s'' added to a hidden H_j (Ruiz de Angulo and Torras, eq. 32). */
    public void diagonal(double[] diagonal) {
      for (int block = 0; block < worker.cache.blocks.length; block++) {
        Forward at = start(block);
        gaussNewton.run(NoiseTerm.NO_LISTENER);
        kernel.add(gaussNewton.layers[0].value(), 1, b, point.secondDerivatives(0));
        for (int l = 0; l < squares.length; l++) {
          kernel.set(squares[l], 1, at.inputs[l], at.inputs[l]);
          kernel.addProducts(slot + network.offset(l), gaussNewton.layers[l].value(), squares[l]);
        }
      }
      read(diagonal);
    }

    /** ∇ tr H less ∇R: the gradient of P_p Σ_j b_j s'', through e, through V and through s''. */
    public void residualTraceGradient(double[] gradient) {
      for (int block = 0; block < worker.cache.blocks.length; block++) {
        Forward at = start(block);
        norms[0] = at.block.squaredNorms;
        kernel.set(unitRows, 1, norms, point.secondDerivatives(0), ONE);
        kernel.addProducts(slot + network.offset(1), at.residuals, unitRowsWithBias);
        kernel.multiply(weights[0], network.offset(1), unitRowsWithBias, outputRows);
        k.terms[0] = loss.timesHessian(at, outputRows);
        kernel.set(b, 1, norms, b, point.thirdDerivatives(0));
        gaussNewton.backward.extras[0] = b;
        gaussNewton.backward.add(k, slot);
      }
      read(gradient);
    }

    private Forward start(int block) {
      point.run(worker.forward(block));
      kernel.multiply(transposes[1][0], 0, point.at.residuals, b);
      return point.at;
    }
  }
}
