//! Trainable weights, and the Adam optimiser with decoupled weight decay (AdamW).

/// One step's settings.
#[derive(Clone, Copy)]
pub(super) struct Adam {
    rate: f32,
    mean_scale: f32,
    square_scale: f32,
    epsilon: f32,
}

impl Adam {
    const BETA1: f32 = 0.9;
    const BETA2: f32 = 0.99;

    /// For step `step` of `steps`, from 0. The learning rate falls from `rate` to 0 by cosine
    /// annealing.
    pub(super) fn at(step: usize, steps: usize, rate: f32) -> Adam {
        let bias_correction = |beta: f32| 1.0 / (1.0 - beta.powi(step as i32 + 1));
        Adam {
            rate: rate * 0.5 * (1.0 + (std::f32::consts::PI * step as f32 / steps as f32).cos()),
            mean_scale: bias_correction(Adam::BETA1),
            square_scale: bias_correction(Adam::BETA2),
            epsilon: 0.02,
        }
    }

    /// Gradients far below epsilon move a weight less, so that rare features are not fitted to
    /// noise.
    pub(super) fn with_epsilon(self, epsilon: f32) -> Adam {
        Adam { epsilon, ..self }
    }

    /// Updates one weight. `rate_scale` multiplies the learning rate.
    #[inline(always)]
    pub(super) fn step(
        &self,
        value: &mut f32,
        gradient: f32,
        [mean, square]: [&mut f32; 2],
        rate_scale: f32,
        decay: f32,
    ) {
        // Subnormal numbers are slow, so the moments are kept above them.
        const TINY: f32 = 1e-15;
        *mean += (gradient + TINY - *mean) * (1.0 - Adam::BETA1);
        *square += (gradient * gradient + TINY - *square) * (1.0 - Adam::BETA2);
        let change =
            *mean * self.mean_scale / ((*square * self.square_scale).sqrt() + self.epsilon);
        *value -= self.rate * (rate_scale * change + decay * *value);
    }
}

/// Rows of `N` weights, with their gradients and Adam's two moment estimates.
pub(super) struct Tensor<const N: usize> {
    pub(super) values: Vec<[f32; N]>,
    pub(super) gradients: Vec<[f32; N]>,
    moments: Vec<[[f32; N]; 2]>,
}

impl<const N: usize> Tensor<N> {
    /// With random weights up to `spread` from zero.
    pub(super) fn new(rows: usize, spread: f32, random: &mut fastrand::Rng) -> Tensor<N> {
        let row = |_| std::array::from_fn(|_| spread * (2.0 * random.f32() - 1.0));
        Tensor {
            values: (0..rows).map(row).collect(),
            gradients: vec![[0.0; N]; rows],
            moments: vec![[[0.0; N]; 2]; rows],
        }
    }

    /// Takes an optimiser step, and zeroes the gradients.
    #[inline(always)]
    pub(super) fn update(&mut self, adam: Adam, rate_scale: f32, decay: f32) {
        for ((values, gradients), [means, squares]) in
            self.values.iter_mut().zip(&mut self.gradients).zip(&mut self.moments)
        {
            for place in 0..N {
                adam.step(
                    &mut values[place],
                    gradients[place],
                    [&mut means[place], &mut squares[place]],
                    rate_scale,
                    decay,
                );
            }
            *gradients = [0.0; N];
        }
    }

    /// The forward pass of a linear layer with one row for each input.
    #[inline(always)]
    pub(super) fn forward(&self, inputs: &[f32], mut sums: [f32; N]) -> [f32; N] {
        for (&input, row) in inputs.iter().zip(&self.values) {
            add_scaled(&mut sums, input, row);
        }
        sums
    }

    /// The backward pass: from the outputs' gradient, adds to the weights' and sets the inputs'.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        inputs: &[f32],
        gradient: &[f32; N],
        input_gradients: &mut [f32],
    ) {
        for (row, &input) in inputs.iter().enumerate() {
            add_scaled(&mut self.gradients[row], input, gradient);
            input_gradients[row] = dot(&self.values[row], gradient);
        }
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, numbers: &[f32; N]) {
    // On a copy, which the compiler can see to be apart from `numbers`.
    let mut copy = *sums;
    for place in 0..N {
        copy[place] += scale * numbers[place];
    }
    *sums = copy;
}

/// In eight partial sums, which the compiler keeps in one vector. `N` is a multiple of eight.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for place in 0..8 {
            sums[place] += a[place] * b[place];
        }
    }
    sums.into_iter().sum()
}
