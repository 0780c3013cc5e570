//! The mix of rules and boards that the engine learns from, and is judged in.

use narabe_rules::{Rule, Size, Variant};

/// A rule, a board's side, and its games in a hundred.
const MIX: [(Rule, usize, u64); 6] = [
    (Rule::Freestyle, 15, 44),
    (Rule::Freestyle, 20, 8),
    (Rule::Standard, 15, 12),
    (Rule::Renju, 15, 18),
    (Rule::Caro, 15, 12),
    (Rule::Omok, 15, 6),
];

/// Each game of the mix, and its share of so many games, rounded up.
pub(crate) fn shares(games: u64) -> [(Variant, u64); MIX.len()] {
    MIX.map(|(rule, side, share)| {
        let size = Size::new(side, side).expect("the mix has real boards");
        let variant = Variant::new(rule, size, 5).expect("the mix has real games");
        (variant, (games * share).div_ceil(100))
    })
}

/// One game, drawn by its share.
pub(crate) fn draw(random: &mut fastrand::Rng) -> Variant {
    let hundred = shares(100).into_iter();
    let mut hundred = hundred.flat_map(|(variant, games)| (0..games).map(move |_| variant));
    hundred.nth(random.usize(..100)).expect("the shares add up to a hundred")
}

/// A game's name in the names of files: `renju-15x15`.
pub(crate) fn name(variant: Variant) -> String {
    format!("{}-{}", variant.rule(), variant.size())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_is_drawn_about_as_often_as_its_share() {
        let mut random = fastrand::Rng::with_seed(1);
        let drawn = Vec::from_iter((0..5000).map(|_| draw(&mut random)));
        for (variant, share) in shares(5000) {
            let count = drawn.iter().filter(|&&it| it == variant).count() as u64;
            assert!(count.abs_diff(share) < 100, "{count} of {variant} for {share}");
        }
    }
}
