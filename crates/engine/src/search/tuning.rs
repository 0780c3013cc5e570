//! The search's tunable parameters, in one table.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:expr, $step:expr;)*) => {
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

        #[cfg(feature = "training")]
        impl Tuning {
            /// Each number with its name, and a change that is just large enough to matter.
            pub(crate) fn numbers(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$((stringify!($name), &mut self.$name, $step),)*]
            }
        }
    };
}

tunables! {
    /// Half the width of the first aspiration window.
    aspiration_delta = 35, 8;

    /// Lazy evaluation: how far outside the window the tables' evaluation makes the network's
    /// needless.
    lazy_eval_margin = 450, 60;

    /// Reverse futility pruning: the margin above beta, as a base and more for each ply.
    futility_margin = 51, 15;
    futility_margin_per_ply = 49, 12;
    /// Less if the mover is improving, and more if the other side has fours to play.
    futility_margin_improving = 59, 15;
    futility_margin_fours = 12, 15;
    /// Razoring: the margin below alpha, as a base and more for each ply.
    razoring_margin = 111, 25;
    razoring_margin_per_ply = 106, 15;
    /// Internal iterative reduction: the depth that a node loses if it has no table move.
    iir_reduction = 31, 16;

    /// Late move pruning: the moves searched, in sixteenths, as a base and more for each ply and
    /// its square.
    lmp_base = 7, 12;
    lmp_per_ply = 29, 6;
    lmp_per_square_ply = 3, 2;
    /// Policy pruning: the greatest surprisal that is searched, as a base and more for each ply.
    surprisal_base = 340, 50;
    surprisal_per_ply = 82, 14;

    /// Late move reductions: a base, and more by the logarithms of the depth and the move count.
    lmr_base = -2, 14;
    lmr_by_move_count = 24, 6;
    /// More for each nat of surprisal.
    lmr_by_surprisal = 27, 5;
    /// More at a cut node, and less on a principal variation.
    lmr_cut_node = 34, 18;
    lmr_pv = 47, 18;
    /// More if the mover is not improving.
    lmr_not_improving = 35, 14;
    /// Less for a three, for a four, and for a move that parries a threat.
    lmr_three = 16, 16;
    lmr_four = -44, 18;
    lmr_parry = -2, 18;
    /// More for each hundred points that the static evaluation lies below alpha.
    lmr_below_alpha = 0, 8;

    /// The extensions for a four, for a three, and for a move that parries a winning four.
    four_extension = 38, 10;
    three_extension = 5, 8;
    parry_extension = 60, 10;
    /// Singular extension: the least depth for the test, its margin, and the depth gained.
    singular_depth = 472, 48;
    singular_margin_per_ply = 10, 3;
    singular_extension = 57, 14;

    /// The history bonus of a cutoff, for each ply of depth.
    history_per_ply = 35, 8;
    /// The ordering bonus of the counter-move.
    counter_move_bonus = 199, 30;
}
