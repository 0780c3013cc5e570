//! The lines' vectors while they are trained. Most lines are rare, so each vector is factorised
//! into parts that it shares with others, and a small one of its own.

use std::collections::HashMap;

use narabe_rules::{Rule, Side};

use crate::network::PERSPECTIVE;
use crate::network::line::{self, LineFeature};
use crate::pattern::{Patterns, Window};
use crate::training::adam::{Adam, Tensor, add_scaled};

#[derive(PartialEq, Eq, Hash)]
enum Part {
    /// The shape that the viewer would make, the other side's, and both.
    Shapes(Option<u8>, Option<u8>),
    /// Five cells that could hold a five, and the point's place among them.
    Five([u8; 5], usize),
}

pub(super) struct LineVectors {
    /// By a line's number: its row in Black's perspective and in White's. A line without stones has
    /// row 0, which stays zero.
    pub(super) rows: Vec<[u16; 2]>,
    pub(super) vectors: Vec<[f32; PERSPECTIVE]>,
    pub(super) gradients: Vec<[f32; PERSPECTIVE]>,
    /// An earlier network's vectors. The parts are added to these, so weight decay leads back to
    /// them.
    inherited: Vec<[f32; PERSPECTIVE]>,
    parts: Vec<Vec<usize>>,
    shared: Tensor<PERSPECTIVE>,
    own: Tensor<PERSPECTIVE>,
}

impl LineVectors {
    pub(super) fn new(random: &mut fastrand::Rng) -> LineVectors {
        let mut rows = vec![[0; 2]; line::CAPACITY];
        let mut parts = vec![Vec::new(); line::ROWS];
        let mut numbers = HashMap::new();
        let is_stone = |&cell: &u8| cell != 0 && u64::from(cell) != Window::OFF_BOARD;
        for line in line::all().filter(|line| line.0.as_flattened().iter().any(is_stone)) {
            rows[line.index()] = Side::BOTH.map(|side| line.row(side) as u16);
            let mut number = |part| {
                let next = numbers.len();
                *numbers.entry(part).or_insert(next)
            };
            parts[line.row(Side::Black)] = parts_of(line).map(&mut number).collect();
        }
        let zeros = vec![[0.0; PERSPECTIVE]; line::ROWS];
        let mut lines = LineVectors {
            rows,
            vectors: zeros.clone(),
            gradients: zeros.clone(),
            inherited: zeros,
            parts,
            shared: Tensor::new(numbers.len(), 0.06, random),
            own: Tensor::new(line::ROWS, 0.0, random),
        };
        lines.sum_parts();
        lines
    }

    /// Starts from these vectors.
    pub(super) fn inherit(&mut self, vectors: Vec<[f32; PERSPECTIVE]>) {
        self.inherited = vectors;
        self.shared.values.fill([0.0; PERSPECTIVE]);
        self.sum_parts();
    }

    #[inline(always)]
    pub(super) fn update(&mut self, adam: Adam) {
        for (row, parts) in self.parts.iter().enumerate() {
            let gradient = std::mem::take(&mut self.gradients[row]);
            if !parts.is_empty() {
                self.own.gradients[row] = gradient;
            }
            for &part in parts {
                add_scaled(&mut self.shared.gradients[part], 1.0, &gradient);
            }
        }
        self.shared.update(adam, 0.5, 0.02);
        self.own.update(adam, 1.0, 0.5);
        self.sum_parts();
    }

    #[inline(always)]
    fn sum_parts(&mut self) {
        for (row, parts) in self.parts.iter().enumerate() {
            self.vectors[row] = self.inherited[row];
            add_scaled(&mut self.vectors[row], 1.0, &self.own.values[row]);
            for &part in parts {
                add_scaled(&mut self.vectors[row], 1.0, &self.shared.values[part]);
            }
        }
    }
}

fn parts_of(LineFeature([behind, ahead]): LineFeature) -> impl Iterator<Item = Part> {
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
