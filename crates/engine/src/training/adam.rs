//! The Adam optimiser, with decoupled decay.

/// One number that is being fitted.
#[derive(Clone, Copy, Default)]
pub(super) struct Parameter {
    pub(super) value: f32,
    pub(super) gradient: f32,
    mean: f32,
    square: f32,
}

/// One step's settings.
#[derive(Clone, Copy)]
pub(super) struct Adam {
    rate: f32,
    mean_scale: f32,
    square_scale: f32,
}

impl Adam {
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.99;

    /// For step `step` of `steps`, from 0. The rate falls from `rate` to nothing along a cosine.
    pub(super) fn at(step: usize, steps: usize, rate: f32) -> Adam {
        let unbiased = |memory: f32| 1.0 / (1.0 - memory.powi(step as i32 + 1));
        Adam {
            rate: rate * 0.5 * (1.0 + (std::f32::consts::PI * step as f32 / steps as f32).cos()),
            mean_scale: unbiased(Adam::MEAN_MEMORY),
            square_scale: unbiased(Adam::SQUARE_MEMORY),
        }
    }

    /// Follows the gradient and clears it. `pace` scales the rate. Gradients far smaller than
    /// `floor` move the value less, so that what is seldom seen is not fitted to noise.
    #[inline]
    pub(super) fn step(&self, parameter: &mut Parameter, pace: f32, decay: f32, floor: f32) {
        let Parameter { value, gradient, mean, square } = parameter;
        *mean += (*gradient - *mean) * (1.0 - Adam::MEAN_MEMORY);
        *square += (*gradient * *gradient + 1e-20 - *square) * (1.0 - Adam::SQUARE_MEMORY);
        if mean.abs() < 1e-20 {
            *mean = 0.0;
        }
        let change = *mean * self.mean_scale / ((*square * self.square_scale).sqrt() + floor);
        *value -= self.rate * (pace * change + decay * *value);
        *gradient = 0.0;
    }
}
