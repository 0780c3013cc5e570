//! Where a match's games start from.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use narabe_players::Timer;
use narabe_rules::opening::OpeningRule;
use narabe_rules::{Point, Variant};

use crate::competitor::NoAnswer;
use crate::{Balancer, Book, MatchError};

/// Where a match's games start from. Both games of a pair start alike, with the colours swapped.
#[derive(Clone, Debug)]
pub enum MatchStart {
    /// The empty board, on which the players follow this rule.
    Rule(OpeningRule),
    /// The next opening of a book.
    Book(Book),
    /// The next balanced opening, made when it is needed.
    Balanced(Balancer),
}

type SharedOpening = Arc<OnceLock<Option<Vec<Point>>>>;

/// Hands out each round's stones, and makes a balanced opening only once.
#[derive(Default)]
pub(crate) struct OpeningCache {
    made: Mutex<HashMap<u64, SharedOpening>>,
}

impl OpeningCache {
    pub(crate) fn stones(
        &self,
        start: &MatchStart,
        variant: Variant,
        round: u64,
        timer: &dyn Timer,
    ) -> Result<Vec<Point>, NoAnswer> {
        let balancer = match start {
            MatchStart::Rule(_) => return Ok(Vec::new()),
            MatchStart::Book(book) => return Ok(book.opening(round, variant.size())),
            MatchStart::Balanced(balancer) => balancer,
        };
        let made = self
            .made
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(round)
            .or_default()
            .clone();
        let make = || balancer.opening(variant, round, timer).ok().map(|opening| opening.stones);
        made.get_or_init(make).clone().ok_or(NoAnswer::Failed(MatchError::Unbalanced(variant)))
    }
}
