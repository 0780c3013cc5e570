//! `narabe play`.

#[derive(clap::Args, Default)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<()> {
    anyhow::bail!("this command is not written yet")
}
