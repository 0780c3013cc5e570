//! The three classic opponents of narabe: minimax, experience and wintable.
