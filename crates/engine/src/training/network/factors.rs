//! The features' vectors while they are trained. Most features are rare, so each vector is
//! factorised into parts that it shares with others, and a small one of its own.

use std::collections::HashMap;

use narabe_rules::{Rule, Side};

use super::model::Channels;
use crate::network::line::{self, LineFeature};
use crate::network::v2::CHANNELS;
use crate::network::v2::features::{self, Adjustments, Owner};
use crate::pattern::{Combination, Patterns, Shape, Window};
use crate::training::adam::{Adam, Moments};
use crate::training::vector::add;

#[derive(PartialEq, Eq, Hash)]
enum Part {
    /// The shape that the viewer would make on a line, the other side's, and both.
    Shapes(Option<u8>, Option<u8>),
    /// Five cells that could hold a five, and the point's place among them.
    Five([u8; 5], usize),
    /// One of a combination's shapes, or two of them.
    Crossing(Owner, u8, Option<u8>),
    /// A rule's adjustment, which is common enough to need no help.
    Adjustment(usize),
}

/// Vectors, with their gradients and Adam's moments.
struct Trainable {
    values: Vec<Channels>,
    gradients: Vec<Channels>,
    moments: Moments,
}

impl Trainable {
    fn new(rows: usize) -> Trainable {
        let zeros = vec![[0.0; CHANNELS]; rows];
        Trainable {
            values: zeros.clone(),
            gradients: zeros,
            moments: Moments::new(rows * CHANNELS),
        }
    }

    #[inline(always)]
    fn update(&mut self, adam: Adam, rate_scale: f32, decay: f32) {
        let gradients = self.gradients.as_flattened_mut();
        self.moments.update(adam, self.values.as_flattened_mut(), gradients, rate_scale, decay);
    }
}

pub(super) struct Factors {
    /// By feature. One that tells of no stone has no parts and stays zero, so that empty space adds
    /// nothing.
    parts: Vec<Vec<u32>>,
    /// An earlier network's vectors. The parts are added to these, so weight decay leads back to
    /// them.
    inherited: Vec<Channels>,
    shared: Trainable,
    own: Trainable,
}

impl Factors {
    /// With every part zero.
    pub(super) fn upon(inherited: Vec<Channels>) -> Factors {
        let mut parts = vec![Vec::new(); features::COUNT];
        let mut numbers = HashMap::new();
        let mut factorise = |feature: usize, own: &mut dyn Iterator<Item = Part>| {
            let number = |part| {
                let next = numbers.len() as u32;
                *numbers.entry(part).or_insert(next)
            };
            parts[feature] = own.map(number).collect();
        };
        for line in line::all().filter(|line| line.has_stone()) {
            factorise(line.row(Side::Black), &mut line_parts(line));
        }
        // A five ends the search before any evaluation.
        let is_evaluated = |shapes: &[Shape; 4]| {
            !shapes.contains(&Shape::Five)
                && shapes.iter().any(|&it| it > Shape::One || it == Shape::Overline)
        };
        for (index, shapes) in Combination::all_shapes().enumerate() {
            for owner in [Owner::Viewer, Owner::Enemy].into_iter().filter(|_| is_evaluated(&shapes))
            {
                factorise(features::combination(index, owner), &mut crossings(shapes, owner));
            }
        }
        for feature in Adjustments::ALL {
            factorise(feature, &mut [Part::Adjustment(feature)].into_iter());
        }
        let shared = Trainable::new(numbers.len());
        Factors { parts, inherited, shared, own: Trainable::new(features::COUNT) }
    }

    pub(super) fn random(random: &mut fastrand::Rng) -> Factors {
        let mut factors = Factors::upon(vec![[0.0; CHANNELS]; features::COUNT]);
        let shared = factors.shared.values.as_flattened_mut();
        shared.fill_with(|| 0.04 * (2.0 * random.f32() - 1.0));
        factors
    }

    /// Takes in the gradients of the features' vectors, and zeroes them.
    #[inline(always)]
    pub(super) fn gather(&mut self, gradients: &mut [Channels]) {
        for (own, gradient) in self.own.gradients.iter_mut().zip(gradients) {
            add(own, &std::mem::replace(gradient, [0.0; CHANNELS]));
        }
    }

    #[inline(always)]
    pub(super) fn update(&mut self, adam: Adam) {
        for (parts, gradient) in self.parts.iter().zip(&mut self.own.gradients) {
            if parts.is_empty() {
                *gradient = [0.0; CHANNELS];
            } else if gradient.iter().fold(false, |any, &it| any | (it != 0.0)) {
                for &part in parts {
                    add(&mut self.shared.gradients[part as usize], gradient);
                }
            }
        }
        self.shared.update(adam, 0.3, 0.01);
        self.own.update(adam, 0.5, 0.1);
    }

    #[inline(always)]
    pub(super) fn vector(&self, feature: usize) -> Channels {
        let mut vector = self.inherited[feature];
        add(&mut vector, &self.own.values[feature]);
        for &part in &self.parts[feature] {
            add(&mut vector, &self.shared.values[part as usize]);
        }
        vector
    }
}

fn line_parts(LineFeature([behind, ahead]): LineFeature) -> impl Iterator<Item = Part> {
    let cells: Vec<u8> = behind.into_iter().rev().chain([0]).chain(ahead).collect();
    let word = cells.iter().rfold(u64::MAX, |word, &cell| word << 2 | u64::from(cell));
    let window = Window::around(word, behind.len());
    let [own, other] =
        Side::BOTH.map(|side| Some(Patterns::of(Rule::Freestyle).shape(window, side) as u8));
    let fives = (0..5).map(move |first| {
        let forward: [u8; 5] = std::array::from_fn(|place| cells[first + place]);
        let backward: [u8; 5] = std::array::from_fn(|place| forward[4 - place]);
        let (cells, place) = (forward, 4 - first).min((backward, first));
        Part::Five(cells, place)
    });
    [Part::Shapes(own, None), Part::Shapes(None, other), Part::Shapes(own, other)]
        .into_iter()
        .chain(fives)
}

fn crossings(shapes: [Shape; 4], owner: Owner) -> impl Iterator<Item = Part> {
    (0..4).flat_map(move |line| {
        let others = (0..line).map(move |other| Some(shapes[other] as u8));
        others.chain([None]).map(move |other| Part::Crossing(owner, shapes[line] as u8, other))
    })
}
