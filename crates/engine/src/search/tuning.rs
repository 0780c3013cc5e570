//! The numbers that shape the search, in one table.

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:expr, $step:expr;)*) => {
        /// Depths are in 1/64 of a ply, margins in points, and surprise in 1/128 of a nat.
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
    /// Half the width of the first window around the last iteration's score.
    aspiration = 30, 8;

    /// How far above beta an estimate ends the search of a node: a base, and more for each ply.
    cutoff_margin = 20, 15;
    cutoff_margin_per_ply = 55, 12;
    /// Less if the mover's estimate is rising, and more if the other side has fours to play.
    cutoff_margin_rising = 25, 15;
    cutoff_margin_fours = 20, 15;
    /// How far below alpha an estimate leaves only continuous fours worth a look.
    hopeless_margin = 80, 25;
    hopeless_margin_per_ply = 70, 15;
    /// The depth that a node loses if the hash table has no move for it.
    unknown_reduction = 40, 16;

    /// How many moves are searched: a base, and more for each ply and its square, in sixteenths.
    moves_base = 48, 12;
    moves_per_ply = 20, 6;
    moves_per_square_ply = 3, 2;
    /// The greatest surprise of a move that is searched: a base, and more for each ply.
    surprise_base = 380, 50;
    surprise_per_ply = 60, 14;

    /// A later move's reduction: a base, and more by the logarithms of depth and of its place.
    reduction_base = -10, 14;
    reduction_by_place = 26, 6;
    /// More for each nat of surprise.
    reduction_by_surprise = 22, 5;
    /// More at a node that is expected to fail high, and less on a principal line.
    reduction_cut_node = 60, 18;
    reduction_principal = 50, 18;
    /// More if the mover's estimate is falling.
    reduction_falling = 15, 14;
    /// Less for a three, for a four, and for a move that parries a threat.
    reduction_three = 10, 16;
    reduction_four = 0, 18;
    reduction_parry = 20, 18;
    /// More for each hundred points that the estimate lies below alpha.
    reduction_behind = 10, 8;

    /// The depth given back to a four, to a three, and to a move that parries a winning four.
    four_extension = 16, 10;
    three_extension = 0, 8;
    parry_extension = 24, 10;
    /// The least depth at which a hash move is tested for being the only good one.
    singular_depth = 384, 48;
    singular_margin_per_ply = 8, 3;
    singular_extension = 64, 14;

    /// What a cutoff adds to a move's history, for each ply of depth.
    history_per_ply = 24, 8;
    /// What a move gains in the order for having refuted the last move before.
    counter_bonus = 90, 30;
}
