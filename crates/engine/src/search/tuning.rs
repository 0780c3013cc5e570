//! The search's tunable parameters, in one table.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:expr, $step:expr, $fixed:expr;)*) => {
        /// Depths are in 1/64 of a ply, margins in points, and surprisal in 1/128 of a nat.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Default for Tuning {
            fn default() -> Tuning {
                Tuning { $($name: $value,)* }
            }
        }

        impl Tuning {
            /// Those for a network of format 1. Levels 1 to 9 have one, and players' ratings rest
            /// on them, so these never change.
            pub(crate) const FORMAT_1: Tuning = Tuning { $($name: $fixed,)* };
        }

        #[cfg(feature = "training")]
        impl Tuning {
            /// Each number with its name, and a change that is just large enough to matter.
            pub(crate) fn numbers(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

/// A limit that is never reached, which switches its technique off.
const NEVER: i32 = 20_000;

// Each has its value, its step in tuning, and its value for a network of format 1. The Elo figures
// are from weighed pairs of short games, at 6 or 7 ms a move unless they say otherwise.
tunables! {
    /// Half the width of the first aspiration window.
    aspiration_delta = 26, 8, 35;
    /// The plies from one iteration to the next, after the first few: +7 ± 11 Elo at 14 ms. With
    /// `parent_share`, `points_per_nat` and `first_move_reduction`, it gains 9 ± 9 at 35 ms.
    plies_per_iteration = 2, 1, 1;

    /// The static evaluation takes so many 64ths from its parent's, and so many points for each nat
    /// of the last move's surprisal: +6 ± 11 Elo at 14 ms.
    parent_share = 10, 8, 0;
    points_per_nat = 10, 8, 0;

    /// Reverse futility pruning: the margin above beta, as a base and more for each ply.
    futility_margin = 4, 15, 51;
    futility_margin_per_ply = 4, 12, 49;
    /// Less if the mover is improving, and more if the other side has fours to play.
    futility_margin_improving = 20, 15, 59;
    futility_margin_fours = 6, 15, 12;
    /// More by so many 64ths of the downside, as a base and more for each ply: +15 ± 9 Elo over
    /// fixed margins.
    futility_spreads = 10, 12, 0;
    futility_spreads_per_ply = 22, 6, 0;
    /// Razoring: the margin below alpha, as a base and more for each ply.
    razoring_margin = 150, 25, 111;
    razoring_margin_per_ply = 115, 15, 106;
    /// The depth that a node loses for each upside that it lies below alpha: +10 ± 9 Elo.
    reduction_below_alpha = 25, 16, 0;
    /// Internal iterative reduction: the depth that a node loses if it has no table move.
    iir_reduction = 34, 16, 31;

    /// Late move pruning: the moves searched, in sixteenths, as a base and more for each ply and
    /// its square.
    lmp_base = 7, 12, 7;
    lmp_per_ply = 29, 6, 29;
    lmp_per_square_ply = 2, 2, 3;
    /// Policy pruning: the greatest surprisal that is searched, as a base and more for each ply.
    surprisal_base = 440, 50, 340;
    surprisal_per_ply = 80, 14, 82;
    /// The base at the root: +59 ± 19 Elo at 1,000 nodes, and so mainly a help to self-play.
    root_surprisal_base = 440, 50, NEVER;
    /// The depths below which each [`Shortlist`](super::shortlist::Shortlist) is used: +7 ± 8 Elo.
    strict_shortlist_depth = 240, 48, 0;
    shortlist_depth = 640, 96, 0;

    /// The depth that a node's first move loses for each nat of surprisal: +4 ± 11 Elo at 14 ms.
    first_move_reduction = 22, 12, 0;
    /// Late move reductions: a base, and more by the logarithms of the depth and the move count.
    lmr_base = -2, 14, -2;
    lmr_by_move_count = 14, 6, 24;
    /// More for each nat of surprisal.
    lmr_by_surprisal = 39, 5, 27;
    /// More at a cut node, and less on a principal variation.
    lmr_cut_node = 56, 18, 34;
    lmr_pv = 80, 18, 47;
    /// More if the mover is not improving.
    lmr_not_improving = 24, 14, 35;
    /// Less for a three, for a four, and for a move that parries a threat.
    lmr_three = 26, 16, 16;
    lmr_four = 11, 18, -44;
    lmr_parry = 8, 18, -2;
    /// More for each hundred points that the static evaluation lies below alpha.
    lmr_below_alpha = 14, 8, 0;
    /// Less for each 200 points of upside: +11 ± 9 Elo.
    lmr_upside = 42, 12, 0;

    /// The extensions for a four, for a three, and for a move that parries a winning four.
    four_extension = 22, 10, 38;
    three_extension = 0, 8, 5;
    parry_extension = 46, 10, 60;
    /// Singular extension: the least depth for the test, its margin, and the depth gained.
    singular_depth = 424, 48, 472;
    singular_margin_per_ply = 10, 3, 10;
    singular_extension = 44, 14, 57;

    /// The history bonus of a cutoff, for each ply of depth.
    history_per_ply = 42, 8, 35;
    /// The ordering bonus of the counter-move.
    counter_move_bonus = 160, 30, 199;
}
