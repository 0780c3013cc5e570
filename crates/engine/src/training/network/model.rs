//! The network in floating point: its weights, how they are updated, and their quantisation.

use super::factors::Factors;
use crate::network::v2::file::{HeadWeights, TENSORS};
use crate::network::v2::{CHANNELS, GATE_UNIT, POINT_UNIT, QuantisedWeights, features};
use crate::network::{HEAD_BITS, WIDTH};
use crate::tables::TableWeights;
use crate::training::adam::{Adam, Moments};
use crate::training::vector::zip;

/// One perspective of a feature or a point.
pub(super) type Channels = [f32; CHANNELS];

/// These scale the two pooled sums to about 1.
pub(super) const POOL_SCALES: [f32; 2] = [1.0 / 16.0, 1.0 / 6.0];
const POINT: f32 = POINT_UNIT as f32;
const HEAD: f32 = (1 << HEAD_BITS) as f32;

/// How one of the head's tensors is trained and stored.
struct Treatment {
    /// The first weights are up to this far from zero.
    spread: f32,
    rate_scale: f32,
    decay: f32,
    /// The integer that stands for 1.
    unit: f32,
}

/// In the order of [`HeadWeights::tensors`].
const TREATMENTS: [Treatment; TENSORS] = {
    const fn with(spread: f32, rate_scale: f32, decay: f32, unit: f32) -> Treatment {
        Treatment { spread, rate_scale, decay, unit }
    }
    let threshold = with(0.0, 1.0, 0.0, POINT);
    let from_all = with(0.15, 0.5, 0.02, HEAD * HEAD * POOL_SCALES[0] / POINT);
    let from_clusters = with(0.15, 0.5, 0.02, HEAD * HEAD * POOL_SCALES[1] / POINT);
    let by_rule = with(0.0, 0.2, 0.0, HEAD);
    let by_threats = with(0.0, 0.5, 0.02, HEAD);
    let to_second = with(0.2, 0.5, 0.02, HEAD);
    let second_bias = with(0.0, 0.5, 0.0, HEAD);
    let to_value = with(0.1, 0.5, 0.01, HEAD);
    let to_forecasts = with(0.1, 0.5, 0.01, HEAD);
    let to_policy = with(0.02, 0.5, 0.02, HEAD);
    let policy_bias = with(0.3, 1.0, 0.005, HEAD);
    let gates = with(0.05, 0.5, 0.01, GATE_UNIT as f32);
    let displacements = with(0.0, 1.0, 0.005, TableWeights::PER_NAT as f32);
    let attack_bias = with(0.0, 0.5, 0.0, POINT * GATE_UNIT as f32);
    let from_attacks = with(0.05, 0.5, 0.02, HEAD);
    [
        threshold,
        from_all,
        from_clusters,
        by_rule,
        by_threats,
        to_second,
        second_bias,
        to_value,
        to_forecasts,
        to_policy,
        policy_bias,
        displacements,
        gates,
        attack_bias,
        from_attacks,
    ]
};

/// A number for each weight of the network: the weights themselves, or their gradients.
pub(super) struct Parameters {
    pub(super) features: Vec<Channels>,
    pub(super) head: Box<HeadWeights<f32>>,
}

impl Parameters {
    pub(super) fn zero() -> Parameters {
        Parameters { features: vec![[0.0; CHANNELS]; features::COUNT], head: HeadWeights::zero() }
    }
}

pub(super) struct Model {
    /// The features are rounded as the engine has them, and their gradients pass straight through
    /// to the factors (quantisation-aware training).
    pub(super) weights: Parameters,
    factors: Factors,
    moments: [Moments; TENSORS],
}

impl Model {
    pub(super) fn random(random: &mut fastrand::Rng) -> Model {
        let mut head = HeadWeights::zero();
        for (tensor, treatment) in head.tensors().into_iter().zip(TREATMENTS) {
            tensor.fill_with(|| treatment.spread * (2.0 * random.f32() - 1.0));
        }
        // Rare shapes start like common ones.
        for gates in &mut head.gates {
            *gates = [gates[0]; _];
            gates[features::OWN_GATE] = [[0.2; WIDTH]; 2];
        }
        Model::new(Factors::random(random), head)
    }

    /// With the weights of an earlier network.
    pub(super) fn restored(mut stored: QuantisedWeights) -> Model {
        let mut head = HeadWeights::zero();
        let tensors = head.tensors().into_iter().zip(stored.head.tensors());
        for ((tensor, stored), treatment) in tensors.zip(TREATMENTS) {
            for (number, &mut stored) in tensor.iter_mut().zip(stored) {
                *number = f32::from(stored) / treatment.unit;
            }
        }
        let features = stored.features.iter().map(|row| row.map(|it| f32::from(it) / POINT));
        Model::new(Factors::upon(features.collect()), head)
    }

    fn new(factors: Factors, mut head: Box<HeadWeights<f32>>) -> Model {
        let moments = head.tensors().map(|tensor| Moments::new(tensor.len()));
        let mut model =
            Model { weights: Parameters { head, ..Parameters::zero() }, factors, moments };
        model.sum_factors();
        model
    }

    /// Takes an optimiser step by the sum of these gradients, and zeroes them.
    #[inline(always)]
    pub(super) fn update<'a>(
        &mut self,
        adam: Adam,
        gradients: impl Iterator<Item = &'a mut Parameters>,
    ) {
        let mut sum = HeadWeights::<f32>::zero();
        for gradient in gradients {
            self.factors.gather(&mut gradient.features);
            for (sums, more) in sum.tensors().into_iter().zip(gradient.head.tensors()) {
                for (sum, more) in sums.iter_mut().zip(more) {
                    *sum += std::mem::take(more);
                }
            }
        }
        self.factors.update(adam);
        self.sum_factors();
        let head = &mut *self.weights.head;
        let tensors = head.tensors().into_iter().zip(sum.tensors());
        for ((values, sum), (moments, it)) in tensors.zip(self.moments.iter_mut().zip(TREATMENTS)) {
            moments.update(adam, values, sum, it.rate_scale, it.decay);
        }
        // Empty space must add nothing, or else the network would depend on the board's size.
        head.threshold.as_flattened_mut().iter_mut().for_each(|it| *it = it.max(0.0));
        let most = f32::from(i8::MAX) / f32::from(GATE_UNIT);
        let gates = head.gates.as_flattened_mut().as_flattened_mut().as_flattened_mut();
        gates.iter_mut().for_each(|it| *it = it.clamp(-most, most));
    }

    #[inline(always)]
    fn sum_factors(&mut self) {
        for (feature, vector) in self.weights.features.iter_mut().enumerate() {
            let sum = self.factors.vector(feature);
            *vector = zip(sum, &sum, |number, _| {
                (number * POINT).round_ties_even().clamp(-128.0, 127.0) / POINT
            });
        }
    }

    pub(super) fn quantised(&self) -> QuantisedWeights {
        let mut head = HeadWeights::zero();
        let mut trained = self.weights.head.clone();
        let tensors = head.tensors().into_iter().zip(trained.tensors());
        for ((tensor, trained), treatment) in tensors.zip(TREATMENTS) {
            for (number, &mut trained) in tensor.iter_mut().zip(trained) {
                *number = (trained * treatment.unit).round() as i16;
            }
        }
        let features = self.weights.features.iter().map(|row| row.map(|it| (it * POINT) as i8));
        QuantisedWeights { features: features.collect(), head }
    }
}
