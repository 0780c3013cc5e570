//! The two networks that the engine comes with.

use std::sync::{LazyLock, OnceLock};

use super::{NetworkError, Weights, file};

/// The file of the network for full strength.
pub(crate) static FULL_FILE: &[u8] = include_bytes!("../../tables/network.bin");
/// That of levels 1 to 9. Players' ratings rest on them, so it never changes.
pub(crate) static FIXED_LEVELS_FILE: &[u8] = include_bytes!("../../tables/fixed-levels.bin");

pub(super) const FULL_CHECKSUM: u32 = file::checksum(FULL_FILE);

static FULL: OnceLock<Weights> = OnceLock::new();

fn read(file: &[u8]) -> Weights {
    Weights::from_bytes(file).expect("a test reads this network")
}

pub(super) fn fixed_levels() -> &'static Weights {
    static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| read(FIXED_LEVELS_FILE));
    &WEIGHTS
}

pub(super) fn full() -> &'static Weights {
    if cfg!(feature = "supplied-network") {
        FULL.get().unwrap_or_else(|| fixed_levels())
    } else {
        FULL.get_or_init(|| read(FULL_FILE))
    }
}

/// Takes the file of the network for full strength, in a build with the feature `supplied-network`.
/// Until then, such a build plays at full strength with the network of the levels below.
pub fn supply_network(bytes: &[u8]) -> Result<(), NetworkError> {
    if file::checksum(bytes) != FULL_CHECKSUM {
        return Err(NetworkError::Damaged);
    }
    let weights = Weights::from_bytes(bytes)?;
    FULL.get_or_init(|| weights);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_network_but_the_engines_own_can_be_supplied() {
        assert!(supply_network(FIXED_LEVELS_FILE).is_err());
        assert!(supply_network(&FULL_FILE[..100_000]).is_err());
        assert_eq!(supply_network(FULL_FILE), Ok(()));
    }
}
