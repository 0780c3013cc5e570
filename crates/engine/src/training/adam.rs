//! The Adam optimiser with decoupled weight decay (AdamW).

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

/// Adam's two moment estimates for each of some weights.
pub(super) struct Moments([Vec<f32>; 2]);

impl Moments {
    pub(super) fn new(weights: usize) -> Moments {
        Moments([vec![0.0; weights], vec![0.0; weights]])
    }

    /// Takes an optimiser step, and zeroes the gradients.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        adam: Adam,
        values: &mut [f32],
        gradients: &mut [f32],
        rate_scale: f32,
        decay: f32,
    ) {
        let [means, squares] = &mut self.0;
        let moments = means.iter_mut().zip(squares);
        for ((value, gradient), (mean, square)) in values.iter_mut().zip(gradients).zip(moments) {
            adam.step(value, std::mem::take(gradient), [mean, square], rate_scale, decay);
        }
    }
}
